#pragma once

// A captured draw as the Inputs of its shader, or of any edit of that.

#include "capture/capture.h"
#include "draw/inputs.h"

namespace fragscope {
inline namespace deferred {

/// Gives `inputs` the draw's frame, mesh, uniforms and fixed state, and its texture to each sampler
/// that has none. Values go by name.
void feedCapturedDraw(const Capture& capture, DrawChoice choice, const Shader& shader,
                      Inputs& inputs);

/// What a reader should know of a read by that element, worded to follow its name. Usually empty.
[[nodiscard]] std::string remarkOnSampler(const Capture& capture, int number,
                                          const Uniform& uniform, std::uint32_t element);

/// What the draw lacks. Each is a sentence.
[[nodiscard]] std::vector<std::string> gapsOf(const Capture& capture, int number);

}  // namespace deferred
}  // namespace fragscope
