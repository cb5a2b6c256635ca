#pragma once

// Files and built-in images are flat and 8-bit. Each is fitted to the sampler that reads it.

#include "draw/texture.h"

namespace fragscope {

/// 4096 × 4096, which takes 256 MiB as floats.
inline constexpr std::size_t kMaxFittedTexels = std::size_t{1} << 24U;

/// Whether such a sampler reads an ordinary image as it is.
[[nodiscard]] inline bool needsNoFitting(SamplerKind kind, const Sampling& sampling) {
    return kind == SamplerKind{} && sampling.format == TexelFormat::Byte && !sampling.redOnly;
}

inline namespace deferred {

/// Why such a sampler cannot read the image, worded to follow its name. Empty if it can.
[[nodiscard]] std::string misfitOf(const TextureImage& image, SamplerKind kind,
                                   const Sampling& sampling);

/// The image in the sampler's shape and format, with any halvings. Null if it is a misfit. One that
/// is not ordinary is never changed.
[[nodiscard]] std::shared_ptr<const TextureImage> fitImage(
    const std::shared_ptr<const TextureImage>& image, SamplerKind kind, const Sampling& sampling);

}  // namespace deferred
}  // namespace fragscope
