#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace fragscope {

/// RGBA, 8 bits a channel, straight alpha, bottom row first.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;
    /// Whether its rows lie as Shadertoy's do with VFlip on, which puts a file's top row last.
    bool vflip = true;
};

/// From bytes that have the top row first, as browsers give them.
[[nodiscard]] Image imageFromTopRows(int width, int height, std::string_view rgba);
[[nodiscard]] Image upsideDown(const Image& image);

/// An image and its halvings, down to 1×1. The GPU is given these same levels.
using Mipmaps = std::vector<Image>;

[[nodiscard]] std::shared_ptr<const Mipmaps> makeMipmaps(Image image);
[[nodiscard]] inline bool isBuiltinImage(std::string_view name) {
    return name == "noise" || name == "checker";
}
/// Null unless `isBuiltinImage`.
[[nodiscard]] std::shared_ptr<const Mipmaps> builtinImage(std::string_view name);

enum class Filter : std::uint8_t { Nearest, Linear, Mipmap };  // Mipmap is trilinear.
enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

struct Sampling {
    Filter filter = Filter::Mipmap;
    Wrap wrap = Wrap::Repeat;
    std::optional<bool> vflip;  // By default, the image's own.

    bool operator==(const Sampling&) const = default;

    /// Sets one of these by its name in `@texture`. Returns whether it is such a name.
    bool choose(std::string_view option);
};

/// What a sampler reads. Only a sampler2D can have an image; with none it reads (0, 0, 0, 1).
struct Texture {
    std::shared_ptr<const Mipmaps> levels;
    Sampling sampling;

    bool operator==(const Texture&) const = default;

    /// Whether the image's last row is read as its first.
    [[nodiscard]] bool upsideDown() const {
        return levels && sampling.vflip == !levels->front().vflip;
    }
};

}  // namespace fragscope
