#include "eval/sampler.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "draw/cube_map.h"
#include "draw/texel_storage.h"
#include "ops/image_kernel.h"

namespace fragscope::eval {
namespace {

constexpr Texel kUnbound{0, 0, 0, 1};

Texel texelFrom(Floats channels) {
    Texel texel;
    channels.store_unaligned(texel.data());
    return texel;
}

/// The two texels that a coordinate lies between, along one axis.
struct Between {
    int low;
    int high;
    float share;

    [[nodiscard]] int at(bool isHigh) const { return isHigh ? high : low; }
    [[nodiscard]] float weightOf(bool isHigh) const { return isHigh ? share : 1 - share; }
};

/// One read's work in one level.
struct LevelRead {
    const Texture& texture;
    const Lookup& lookup;
    int level;
    Footprint* footprint;
    const TextureLevel& size = texture.image->levels[level];
    bool blends = texture.blends(!(lookup.level > 0));
    bool ordinary = texture.image->isOrdinary();
    bool holdsFloats = texture.image->format == TexelFormat::Float && !texture.image->drawn;
    bool upsideDown = texture.upsideDown();

    /// Before any wrapping.
    [[nodiscard]] Between between(float coordinate, int count) const {
        float position = coordinate * static_cast<float>(count) - (blends ? 0.5F : 0);
        position = std::isnan(position) ? 0 : std::clamp(position, -kFarthestTexel, kFarthestTexel);
        int whole = static_cast<int>(position);
        whole -= static_cast<float>(whole) > position ? 1 : 0;
        return {whole, whole + 1, position - static_cast<float>(whole)};
    }

    [[nodiscard]] Between along(std::size_t axis, int count) const {
        const auto [low, high, share] = between(lookup.at[axis], count);
        const Wrap wrap = texture.sampling.wrap[axis];
        const int first = wrapped(low + lookup.offset[axis], count, wrap);
        // Going on from the first saves a division, except in a mirror or beyond a clamped edge.
        const int next = wrap == Wrap::Repeat ? first + 1 : high + lookup.offset[axis];
        return {first, blends ? wrapped(next, count, wrap) : first, share};
    }

    [[nodiscard, gnu::always_inline]] int storedRow(int y) const {
        return upsideDown ? size.height - 1 - y : y;
    }

    [[nodiscard, gnu::always_inline]] Floats ordinaryTexel(int x, int y) const {
        const std::uint8_t* bytes = &size.bytes[4 * size.indexOf(x, storedRow(y), 0)];
        return xsimd::to_float(Ints(bytes[0], bytes[1], bytes[2], bytes[3])) / 255.0F;
    }

    [[nodiscard, gnu::noinline]] Floats takeWithCare(int x, int y, int layer, float weight) const {
        Texel texel = ordinary ? texelFrom(ordinaryTexel(x, y))
                               : texelOf(*texture.image, level, x, storedRow(y), layer);
        if (footprint != nullptr) {
            footprint->texels.push_back({static_cast<std::uint16_t>(x),
                                         static_cast<std::uint16_t>(y),
                                         static_cast<std::uint16_t>(layer),
                                         static_cast<std::uint16_t>(level), texel, weight});
        }
        if (texture.image->format == TexelFormat::Depth) {
            const unsigned outcome = lookup.reference < texel[0]    ? 1
                                     : lookup.reference == texel[0] ? 2
                                                                    : 4;
            texel[0] = (texture.sampling.fine.comparison & outcome) != 0 ? 1 : 0;
        }
        return Floats::load_unaligned(texel.data());
    }

    /// What one texel brings to the read. A depth brings 1 if it passes the comparison.
    [[nodiscard, gnu::always_inline]] Floats take(int x, int y, int layer, float weight) const {
        if (footprint == nullptr && ordinary) return ordinaryTexel(x, y);
        if (footprint != nullptr || !holdsFloats) return takeWithCare(x, y, layer, weight);
        Texel texel;
        std::memcpy(texel.data(), &size.bytes[sizeof(Texel) * size.indexOf(x, storedRow(y), layer)],
                    sizeof(Texel));
        return Floats::load_unaligned(texel.data());
    }

    /// `corner` gives a texel from its column, its row and its weight.
    template <typename Corner>
    [[nodiscard]] Floats filter(Between x, Between y, float weight, Corner corner) const {
        if (!blends) return corner(x.low, y.low, weight);
        std::array<Floats, 4> texels;
        for (std::size_t at = 0; at < 4; ++at) {
            const bool right = at % 2 == 1;
            const bool top = at >= 2;
            texels[at] =
                corner(x.at(right), y.at(top), weight * x.weightOf(right) * y.weightOf(top));
        }
        return blend(blend(texels[0], texels[1], x.share), blend(texels[2], texels[3], x.share),
                     y.share);
    }

    [[nodiscard]] Floats inLayer(int layer, float weight) const {
        return filter(along(0, size.width), along(1, size.height), weight,
                      [&](int x, int y, float part) { return take(x, y, layer, part); });
    }
};

inline namespace deferred {

/// Three faces meet at a corner of the cube, so the fourth texel there is the mean of their three.
Floats takeFromCube(const LevelRead& read, FaceTexel place, float weight) {
    const int side = read.size.width;
    const FaceTexel inside{place.face, std::clamp(place.x, 0, side - 1),
                           std::clamp(place.y, 0, side - 1)};
    const auto take = [&](FaceTexel texel, float part) {
        return read.take(texel.x, texel.y, texel.face, part);
    };
    if (!read.blends || (place.x == inside.x && place.y == inside.y)) return take(inside, weight);
    if (place.x == inside.x || place.y == inside.y) return take(acrossEdge(place, side), weight);
    const Floats own = take(inside, weight / 3);
    const Floats beside = take(acrossEdge({place.face, place.x, inside.y}, side), weight / 3);
    const Floats beyond = take(acrossEdge({place.face, inside.x, place.y}, side), weight / 3);
    return blend(blend(own, beside, 0.5F), beyond, 1.0F / 3);
}

/// A texel that a corner's mean took in has been noted twice.
void mergeCorner(std::size_t first, std::vector<WeightedTexel>& texels) {
    for (std::size_t at = first; at < texels.size(); ++at) {
        for (std::size_t later = texels.size() - 1; later > at; --later) {
            if (texels[later].layer != texels[at].layer) continue;
            texels[at].weight += texels[later].weight;
            texels.erase(texels.begin() + static_cast<std::ptrdiff_t>(later));
        }
    }
}

/// An infinite direction can land outside every face.
Between acrossFace(const LevelRead& read, float coordinate) {
    return read.between(std::clamp(coordinate, 0.0F, 1.0F), read.size.width);
}

int nearestLayer(const LevelRead& read) {
    const auto last = static_cast<float>(read.size.depth - 1);
    const float layer = std::floor(read.lookup.at[2] + 0.5F);
    return layer > 0 ? static_cast<int>(std::min(layer, last)) : 0;
}

/// In WGSL's order: from the lower u and the higher v, by way of the higher u. Each counts in full.
[[gnu::noinline]] Texel gatherTexels(const Texture* texture, const Lookup& lookup,
                                     Footprint* footprint) {
    const int channel = static_cast<int>(lookup.gather) - 1;
    if (texture == nullptr) return texelFrom(Floats(kUnbound.at(channel)));
    LevelRead read{*texture, lookup, 0, footprint};
    read.blends = true;
    const bool isCube = texture->image->shape == SamplerShape::Cube;
    const FacePoint point = isCube ? facePointOf(lookup.at) : FacePoint{nearestLayer(read)};
    const Between x = isCube ? acrossFace(read, point.u) : read.along(0, read.size.width);
    const Between y = isCube ? acrossFace(read, point.v) : read.along(1, read.size.height);
    Texel found;
    for (std::size_t at = 0; at < 4; ++at) {
        const FaceTexel place{point.face, x.at(at % 2 == 1), y.at(at >= 2)};
        found[at] = texelFrom(isCube ? takeFromCube(read, place, 1)
                                     : read.take(place.x, place.y, place.face, 1))[channel];
    }
    if (footprint && footprint->texels.size() > 4) mergeCorner(0, footprint->texels);
    return {found[2], found[3], found[1], found[0]};
}

Floats sampleCube(const LevelRead& read, float weight) {
    const FacePoint point = facePointOf(read.lookup.at);
    const std::size_t noted = read.footprint ? read.footprint->texels.size() : 0;
    const Floats texel = read.filter(
        acrossFace(read, point.u), acrossFace(read, point.v), weight,
        [&](int x, int y, float part) { return takeFromCube(read, {point.face, x, y}, part); });
    if (read.footprint && read.footprint->texels.size() > noted + 4)
        mergeCorner(noted, read.footprint->texels);
    return texel;
}

[[gnu::noinline]] Floats sampleLayers(const LevelRead& read, float weight) {
    const SamplerShape shape = read.texture.image->shape;
    if (shape == SamplerShape::Cube) return sampleCube(read, weight);
    if (shape == SamplerShape::Layered) return read.inLayer(nearestLayer(read), weight);
    const Between z = read.along(2, read.size.depth);
    if (!read.blends) return read.inLayer(z.low, weight);
    const Floats low = read.inLayer(z.low, weight * z.weightOf(false));
    return blend(low, read.inLayer(z.high, weight * z.share), z.share);
}

}  // namespace deferred

Floats sampleLevel(const LevelRead& read, float weight) {
    const TextureImage& image = *read.texture.image;
    const Floats texel =
        image.shape == SamplerShape::Flat ? read.inLayer(0, weight) : sampleLayers(read, weight);
    return read.blends && image.format == TexelFormat::Byte ? roundedTo16Bits(texel) : texel;
}

float levelRead(const Texture& texture, float wanted) {
    if (texture.sampling.filter != Filter::Mipmap || !(wanted > 0)) return 0;
    if (texture.sampling.fine.picksLevel) wanted = std::ceil(wanted + 0.5F) - 1;
    return std::min(wanted, static_cast<float>(texture.image->levels.size() - 1));
}

}  // namespace

std::array<int, 3> levelSize(const Texture* texture, int level) {
    if (texture == nullptr) return {1, 1, 1};
    if (level < 0 || level >= std::ssize(texture->image->levels)) return {};
    const TextureLevel& size = texture->image->levels[level];
    return {size.width, size.height, size.depth};
}

std::vector<ImageRead::Level> kernelLevelsOf(const Texture& texture) {
    std::vector<ImageRead::Level> levels;
    const TextureImage* image = texture.image.get();
    if (image == nullptr) return {{reinterpret_cast<const std::uint8_t*>(kUnbound.data()), 1, 1}};
    if (image->shape == SamplerShape::Layered || image->drawn ||
        texture.sampling.fine != FineSampling())
        return levels;
    if (image->format != TexelFormat::Byte && image->format != TexelFormat::Half &&
        image->format != TexelFormat::Float)
        return levels;
    for (const TextureLevel& level : image->levels) {
        levels.push_back({level.bytes.data(), level.width, level.height, level.depth});
        if (texture.sampling.filter != Filter::Mipmap) break;
    }
    return levels;
}

ImageRead imageReadOf(const Texture& texture, std::span<const ImageRead::Level> levels,
                      const Lookup& lookup) {
    if (!texture.image) return {.levels = levels, .holdsFloats = true};
    const SamplerShape shape = texture.image->shape;
    const bool isCube = shape == SamplerShape::Cube;
    return {.levels = levels,
            .shape = isCube                          ? ImageRead::Shape::Cube
                     : shape == SamplerShape::Volume ? ImageRead::Shape::Volume
                                                     : ImageRead::Shape::Flat,
            .holdsFloats = texture.image->format != TexelFormat::Byte,
            .blends = texture.blends(),
            .upsideDown = texture.upsideDown(),
            .wrap = isCube ? Wraps(Wrap::Clamp) : texture.sampling.wrap,
            .offset = lookup.offset};
}

Texel fetchTexel(const Texture* texture, std::array<int, 3> at, int level, Footprint* footprint) {
    if (footprint != nullptr) footprint->level = static_cast<float>(level);
    const std::array<int, 3> size = levelSize(texture, level);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (at[axis] < 0 || at[axis] >= size[axis]) return {};
    }
    if (texture == nullptr) return kUnbound;
    return texelFrom(LevelRead{*texture, {}, level, footprint}.take(at[0], at[1], at[2], 1));
}

Texel sampleTexture(const Texture* texture, const Lookup& lookup, Footprint* footprint) {
    if (lookup.gather != Gather::None) return gatherTexels(texture, lookup, footprint);
    if (texture == nullptr) return kUnbound;
    const float level = levelRead(*texture, lookup.level);
    if (footprint != nullptr) footprint->level = level;
    const int finer = static_cast<int>(level);
    const float share = level - static_cast<float>(finer);
    const Floats texel = sampleLevel({*texture, lookup, finer, footprint}, 1 - share);
    if (share == 0) return texelFrom(texel);
    return texelFrom(
        blend(texel, sampleLevel({*texture, lookup, finer + 1, footprint}, share), share));
}

[[gnu::noinline]] Texel sampleAnisotropically(const Texture& texture, Lookup lookup,
                                              const PlaceChanges& changes, Footprint* footprint) {
    const TextureLevel& size = texture.image->levels[0];
    const auto inTexels = [&](const std::array<float, 2>& change) {
        return std::array{change[0] * static_cast<float>(size.width),
                          change[1] * static_cast<float>(size.height)};
    };
    const auto [across, up] = std::array{inTexels(changes[0]), inTexels(changes[1])};
    const std::array squares{across[0] * across[0] + across[1] * across[1],
                             up[0] * up[0] + up[1] * up[1]};
    const std::size_t longer = squares[0] >= squares[1] ? 0 : 1;
    const float area = std::abs(across[0] * up[1] - across[1] * up[0]);
    const float stretch = std::min<float>(squares[longer] / area, texture.sampling.fine.anisotropy);
    const bool isPlanar =
        texture.image->shape == SamplerShape::Flat || texture.image->shape == SamplerShape::Layered;
    if (!(stretch > 1) || !isPlanar || !texture.blends() || !texture.blends(true))
        return sampleTexture(&texture, lookup, footprint);

    lookup.level -= floatOf(applyOp(Op::Log2, {wordOf(stretch)}));
    const auto count = static_cast<int>(std::lrint(stretch));
    const float share = 1.0F / static_cast<float>(count);
    const std::array<float, 3> middle = lookup.at;
    Floats sum(0.0F);
    for (int read = 0; read < count; ++read) {
        for (std::size_t axis = 0; axis < 2; ++axis)
            lookup.at[axis] = middle[axis] + ((static_cast<float>(read) + 0.5F) * share - 0.5F) *
                                                 changes[longer][axis];
        sum += Floats::load_unaligned(sampleTexture(&texture, lookup, footprint).data()) * share;
    }
    for (std::size_t at = 0; footprint && at < footprint->texels.size(); ++at)
        footprint->texels[at].weight *= share;
    return texelFrom(sum);
}

}  // namespace fragscope::eval
