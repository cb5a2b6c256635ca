#pragma once

// What a shader's text says about the draw that it is for. The mesh itself is in draw/mesh.h.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "program/source.h"

namespace fragscope {

enum class Primitive : std::uint8_t { Points, Lines, Triangles };
inline constexpr std::array<std::string_view, 3> kPrimitiveNames{"points", "lines", "triangles"};

/// "triangle"
[[nodiscard]] constexpr std::string_view nameOfOne(Primitive primitive) {
    const std::string_view name = kPrimitiveNames.at(static_cast<std::size_t>(primitive));
    return name.substr(0, name.size() - 1);
}

[[nodiscard]] constexpr std::string_view nameOfMany(Primitive primitive) {
    return kPrimitiveNames[static_cast<std::size_t>(primitive)];
}
[[nodiscard]] constexpr std::uint32_t cornersOf(Primitive primitive) {
    return static_cast<std::uint32_t>(primitive) + 1;
}

/// Which triangles are left out. A front face is anticlockwise on the screen.
enum class Culling : std::uint8_t { None, Back, Front };
inline constexpr std::array<std::string_view, 3> kCullingNames{"none", "back", "front"};

/// The first is what a vertex stage draws unless it is told otherwise: four vertices with no
/// attributes.
inline constexpr std::array<std::string_view, 7> kBuiltinMeshes{"quad",  "sphere", "cube", "plane",
                                                                "torus", "rect",   "grid"};

/// A page's frame. It stands where a mesh file does, and brings the uniforms and the textures too.
[[nodiscard]] inline bool isCaptureName(std::string_view file) { return isNamed(file, ".capture"); }

[[nodiscard]] inline bool isMeshName(std::string_view file) {
    return isNamed(file, ".obj") || isNamed(file, ".gltf") || isNamed(file, ".glb") ||
           isCaptureName(file);
}

/// Of a mesh file, and of all the files that a glTF file names.
inline constexpr std::size_t kMaxMeshBytes = std::size_t{128} << 20U;
/// Of one draw, counting every instance.
inline constexpr std::uint32_t kMaxVertices = 1'000'000;
inline constexpr std::uint32_t kMaxPrimitives = 1'000'000;
/// The CPU keeps them for every vertex. GPUs stop at about the same number.
inline constexpr std::uint32_t kMaxVaryingScalars = 128;

/// The camera looks at the origin with y up. These are its angle from bottom to top, in degrees,
/// the distance at which it starts, and the distances of its near and far planes.
inline constexpr double kCameraAngle = 50;
inline constexpr double kCameraDistance = 3;
inline constexpr double kCameraNear = 0.1;
inline constexpr double kCameraFar = 100;

struct DrawCall {
    /// One of kBuiltinMeshes, or a file's name in the manner of `Sources`. Empty for bare vertices.
    std::string mesh{kBuiltinMeshes[0]};
    std::uint32_t bareVertices = 0;  // So many, with no attributes.
    Span meshSpan{};
    /// In place of the mesh's own: the lines of triangles are their edges, and the points of
    /// anything are its vertices.
    std::optional<Primitive> primitive{};
    std::optional<std::uint32_t> instances{};  // In place of the mesh's own.
    Span instancesSpan{};
    Culling culling = Culling::None;
    /// The nearest fragment wins its pixel, and of equals the last. Without it the last wins.
    bool depthTest = false;
    bool turnsTexCoords = false;  // The mesh's v becomes 1 - v, so that it starts at the top.
    /// `flat` values come from a primitive's first vertex, so that one is made its last corner.
    bool firstIsFlat = false;

    /// Then the text is read just as it is written: no host feeds it, and no comment counts.
    [[nodiscard]] bool isCaptured() const { return isCaptureName(mesh); }
    [[nodiscard]] bool isQuad() const { return mesh == kBuiltinMeshes[0]; }
    [[nodiscard]] bool namesFile() const {
        return !mesh.empty() && std::ranges::count(kBuiltinMeshes, mesh) == 0;
    }
    /// Whether it is two triangles and no more.
    [[nodiscard]] bool isOneQuad() const {
        return isQuad() && !firstIsFlat && instances.value_or(1) == 1 &&
               primitive.value_or(Primitive::Triangles) == Primitive::Triangles;
    }
};

}  // namespace fragscope
