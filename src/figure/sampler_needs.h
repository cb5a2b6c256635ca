#pragma once

// What a shader's samplers ask for beyond an ordinary image, and where they cannot have it.

#include <string>
#include <vector>

#include "figure/image_store.h"
#include "figure/state.h"

namespace fragscope {

/// Whether making this shader's Inputs, or running it, calls deferred code: it does for a stand-in,
/// for any sampler but a sampler2D, and for any format but bytes.
[[nodiscard]] bool needsDeferredTextures(const Shader& shader, const FigureState& state);

inline namespace deferred {

struct Misfit {
    std::string sampler;
    std::string message;  // "the image `a.png` is 3×2, and `samplerCube` takes …"
};

/// The samplers that read nothing, because their images do not fit them.
[[nodiscard]] std::vector<Misfit> misfitsOf(const Shader& shader, const FigureState& state,
                                            const ImageStore& images);

}  // namespace deferred
}  // namespace fragscope
