#pragma once

// Bevy, whose materials are WGSL with imports and `#ifdef`. Its modules have moved from release to
// release, so an item is known by its name and its crate.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "hosts/supply.h"

namespace fragscope::wgsl {

extern const ShaderHost kBevy;

struct BevyItem {
    std::string_view name;
    /// Its declaration, in which `$` is its name and `%` is that of `type`.
    std::string_view text;
    const BevyItem* type = nullptr;
    /// Of a struct that a vertex stage fills: whether that is for meshes in 3D, and its members.
    bool isSolid = false;
    std::string_view members{};
};

/// `path` is such as `bevy_pbr::forward_io::VertexOutput`. Null if it is not supplied.
[[nodiscard]] const BevyItem* findBevyItem(std::string_view path);
/// What an old release's `#import` of a whole module brings, under the items' own names.
[[nodiscard]] std::span<const BevyItem* const> itemsOfBevyModule(std::string_view path);

/// The shader defs that Bevy sets for a mesh with positions, normals and texture coordinates.
[[nodiscard]] std::span<const HostMacro> bevyShaderDefs();

/// Makes Bevy the host, and adds what the items need.
void supplyAsBevy(HostSupply& supply, std::span<const BevyItem* const> items = {});

}  // namespace fragscope::wgsl
