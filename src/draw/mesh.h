#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "program/draw_call.h"

namespace fragscope {

/// The vertices of one draw, and how they are joined. It never changes once it is shared.
struct Mesh {
    struct Attribute {
        /// `position`, `normal`, `uv`, `color` and `tangent` are the usual ones.
        std::string name;
        std::uint32_t size = 1;  // Numbers for each vertex. A matrix's go by column.
        std::vector<float> values{};
        bool perInstance = false;  // Instances past its last begin again at its first.

        bool operator==(const Attribute&) const = default;
    };

    /// The model matrix moves `center` to the origin, and then scales.
    struct Fit {
        std::array<double, 3> center{};
        double scale = 1;

        bool operator==(const Fit&) const = default;
    };

    Primitive primitive = Primitive::Triangles;
    std::uint32_t vertexCount = 0;
    std::uint32_t instanceCount = 1;
    std::vector<Attribute> attributes{};
    /// `cornersOf(primitive)` for each primitive, all below `vertexCount`. The last corner gives a
    /// `flat` varying its value.
    std::vector<std::uint32_t> indices{};
    Fit fit{};

    bool operator==(const Mesh&) const = default;
    [[nodiscard]] std::uint32_t primitiveCount() const {
        return static_cast<std::uint32_t>(indices.size() / cornersOf(primitive));
    }
    /// Null if it has none.
    [[nodiscard]] const Attribute* find(std::string_view name) const;
};

/// Four vertices with no attributes, as a strip of two triangles. It is always the same object.
[[nodiscard]] const std::shared_ptr<const Mesh>& quadMesh();

[[nodiscard]] inline std::uint32_t instancesOf(const DrawCall& call, const Mesh& mesh) {
    return call.instances.value_or(mesh.instanceCount);
}

}  // namespace fragscope
