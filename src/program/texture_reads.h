#pragma once

// What the texture functions of both languages are made of. The sampler is the call's first
// operand, and any offset is the operand named `offset`.

#include "program/expansion.h"

namespace fragscope {

[[nodiscard]] Scalar levelSize(Scalar sampler, std::size_t axis, Scalar level);

/// The base-2 logarithm of how many texels a step of one pixel crosses. The derivatives of `place`
/// are the quad's, if they are null.
[[nodiscard]] Scalar levelOfDetail(Scalar sampler, SamplerShape shape, const Scalars& place,
                                   std::array<const Scalars*, 2> derivatives);

/// Gives as many channels as the call's result has, or the four texels of a gather. `place` has two
/// or three coordinates, and `reference` is given for a shadow sampler.
void readImage(Expansion& e, const Scalars& place, Scalar level, const Scalar* reference = nullptr,
               Gather gather = Gather::None);
/// Likewise for one whole texel, with a hazard if that is outside the image.
void fetchImage(Expansion& e, Scalars place, Scalar level);

}  // namespace fragscope
