#pragma once

// What a pass is given, as plain data: all that an export needs besides the text.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draw/texture.h"

namespace fragscope {

/// The first level of what a sampler reads, as TextureLevel has it.
struct FedTexels {
    SamplerShape shape = SamplerShape::Flat;
    TexelFormat format = TexelFormat::Byte;
    std::array<int, 3> size{};
    std::string base64;
};

struct SamplerFeed {
    std::string name;   // A sampler, or one element of an array of them.
    std::string image;  // Empty if it has none.
    bool live = false;  // The image is the keyboard, or a buffer that the shader has.
    Filter filter = Filter::Linear;
    std::array<Wrap, 3> wrap{};
    bool vflip = false;                 // As Shadertoy's switch would have to be.
    bool upsideDown = false;            // As in Texture.
    std::string options{};              // All of `Sampling::options`.
    std::optional<FedTexels> texels{};  // If they were asked for, and no file can stand for them.
};

struct FedAttribute {
    std::string name;
    std::uint32_t size = 1;
    bool perInstance = false;
    std::string base64;  // Of floats.
};

/// A Mesh, with only the attributes that are read. Its numbers come only with the texels.
struct FedMesh {
    std::uint32_t corners = 3;
    std::uint32_t instances = 1;
    std::string indices;  // In Base64, of 32 bits each.
    std::vector<FedAttribute> attributes;
    std::vector<std::string> setMatrices;  // The camera's uniforms that were given other values.
};

struct PassFeed {
    std::string name;
    std::optional<std::array<int, 2>> size;  // These two are as in CheckedPass.
    double scale = 1;
    std::vector<Word> uniformWords;
    std::vector<SamplerFeed> samplers;
    std::optional<FedMesh> mesh{};  // If there is a vertex stage.
};

inline namespace deferred {

[[nodiscard]] std::string base64Of(std::span<const std::uint8_t> bytes);

}  // namespace deferred
}  // namespace fragscope
