#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ops/wrap.h"
#include "program/annotation.h"
#include "program/type.h"

namespace fragscope {

/// RGBA, 8 bits a channel, straight alpha, bottom row first.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;
    /// Whether its rows lie as Shadertoy's do with VFlip on, which puts a file's top row last.
    bool vflip = true;
};

[[nodiscard]] Image blankImage(int width, int height);

/// Half and Float keep four floats for a texel, the wide ones four words, Depth one float, and the
/// others four bytes.
enum class TexelFormat : std::uint8_t {
    Byte,
    Srgb,
    Half,
    Float,
    Depth,
    Int,
    Uint,
    WideInt,
    WideUint
};

[[nodiscard]] constexpr bool holdsIntegers(TexelFormat format) {
    return format >= TexelFormat::Int;
}

/// As a shader reads it. A float holds an integer exactly up to 2^24.
using Texel = std::array<float, 4>;

inline constexpr int kCubeFaces = 6;

struct TextureLevel {
    int width = 0;
    int height = 0;
    int depth = 1;                      // Layers, slices, or the faces +x, -x, +y, -y, +z and -z.
    std::vector<std::uint8_t> bytes{};  // From the row at v = 0, layer after layer.

    [[nodiscard]] std::size_t indexOf(int x, int y, int layer) const {
        return (static_cast<std::size_t>(layer) * height + y) * width + x;
    }
};

/// The bytes of a flat level, with its rows in the other order.
[[nodiscard]] std::vector<std::uint8_t> upsideDown(const TextureLevel& level);

/// Texels that a pass drew, which stay where they are, on the GPU, until they are read.
class DrawnTexels {
public:
    virtual ~DrawnTexels() = default;
    [[nodiscard]] virtual Texel texel(int level, int x, int y, int layer) const = 0;
    /// The GL texture to bind. This may bind it on the active unit.
    [[nodiscard]] virtual unsigned glName(bool upsideDown) const = 0;
    /// Reads back all that `texel` has not, after which any thread may call that.
    virtual void fetchAll() const = 0;
    /// Frees what has been read back.
    virtual void forgetFetched() const = 0;
    [[nodiscard]] virtual std::size_t fetchedTexels() const = 0;
};

struct TextureImage {
    SamplerShape shape = SamplerShape::Flat;
    TexelFormat format = TexelFormat::Byte;
    bool vflip = true;  // As in Image.
    /// The image alone, or with its halvings down to one texel. The GPU is given these same levels.
    std::vector<TextureLevel> levels{};
    std::shared_ptr<const DrawnTexels> drawn{};  // If there are any, the levels have no bytes.

    /// Whether it is flat and 8-bit, as a file is. Only deferred code reads any other.
    [[nodiscard]] bool isOrdinary() const {
        return shape == SamplerShape::Flat && format == TexelFormat::Byte && !drawn;
    }
};

/// An ordinary image, with its halvings.
[[nodiscard]] std::shared_ptr<const TextureImage> makeMipmaps(Image image);

inline namespace deferred {

/// A flat image or a cube map, in Float or in Half, to which the texels are rounded. They run from
/// the bottom row, face after face.
[[nodiscard]] std::shared_ptr<const TextureImage> makeFloatImage(SamplerShape shape,
                                                                 TexelFormat format, int width,
                                                                 int height,
                                                                 std::span<const Texel> texels,
                                                                 bool mipmapped);

}  // namespace deferred

enum class Filter : std::uint8_t { Nearest, Linear, Mipmap };  // Mipmap is trilinear.

/// Along u, v and w.
struct Wraps : std::array<Wrap, 3> {
    constexpr Wraps(Wrap all = Wrap::Repeat) : array{all, all, all} {}
};

/// What only a captured sampler asks for.
struct FineSampling {
    bool swapsWhenMagnified = false;  // There a filter that blends does not, and the other way.
    bool picksTexel = false;          // For Mipmap: the nearest in each level.
    bool picksLevel = false;          // Likewise, the nearest level.
    /// When a depth counts as 1: a bit each for a reference that is less, equal and greater.
    std::uint8_t comparison = 3;
    std::uint8_t anisotropy = 1;  // The most reads that one may be the mean of.

    bool operator==(const FineSampling&) const = default;
};

struct Sampling {
    Filter filter = Filter::Mipmap;
    Wraps wrap{};
    std::optional<bool> vflip{};             // By default, the image's own.
    TexelFormat format = TexelFormat::Byte;  // What an 8-bit image is to be turned into.
    bool redOnly = false;  // Whether it is to have one channel, and read as (r, 0, 0, 1).
    FineSampling fine{};

    bool operator==(const Sampling&) const = default;

    /// Sets one of these by its name in `@texture`. Returns whether it is such a name.
    bool choose(std::string_view option);
    /// The names that choose this, each after a space.
    [[nodiscard]] std::string options() const;
};

/// What a sampler reads. With no image it reads (0, 0, 0, 1).
struct Texture {
    std::shared_ptr<const TextureImage> image;  // Of the sampler's shape and kind of texel.
    Sampling sampling;

    bool operator==(const Texture&) const = default;

    /// Whether the image's last row is read as its first. One that is fitted to its sampler is made
    /// the right way up.
    [[nodiscard]] bool upsideDown() const {
        return image && image->shape == SamplerShape::Flat && sampling.vflip == !image->vflip;
    }
    [[nodiscard]] bool readsMipmaps() const {
        return image && sampling.filter == Filter::Mipmap && image->levels.size() > 1;
    }
    /// Whether a read mixes texels. No driver mixes integers.
    [[nodiscard]] bool blends(bool magnifies = false) const {
        const bool shrunk = sampling.filter != Filter::Nearest && !sampling.fine.picksTexel;
        return shrunk != (magnifies && sampling.fine.swapsWhenMagnified) &&
               !holdsIntegers(image->format);
    }
};

}  // namespace fragscope
