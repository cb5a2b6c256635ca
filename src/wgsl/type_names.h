#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "wgsl/value_type.h"

namespace fragscope::wgsl {

/// A scalar, a vector or a matrix, as far as its name says.
struct BasicName {
    int rows = 1;
    int columns = 1;
    std::optional<Number> number;  // Nothing for `vec3`, which takes a template.
};

[[nodiscard]] std::optional<BasicName> readBasicName(std::string_view name);
/// Whether WGSL has a type of that name, with or without templates.
[[nodiscard]] bool isPredeclaredType(std::string_view name);
/// All of those but the textures and the samplers.
[[nodiscard]] std::span<const std::string> predeclaredTypeNames();

}  // namespace fragscope::wgsl
