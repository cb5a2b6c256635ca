#pragma once

// What a state asks to have drawn, for a figure and the command line alike.

#include <string>
#include <vector>

#include "figure/painter.h"
#include "figure/state.h"

namespace fragscope {

/// The names of the numbers that can be drawn alone, of the chosen value or else of the result.
/// A scalar has none.
[[nodiscard]] std::vector<std::string> channelNames(const Outline& outline,
                                                    const FigureState& state);
/// The state's, unless the value has no such channel.
[[nodiscard]] std::optional<int> shownChannel(const Outline& outline, const FigureState& state);
/// With a range of 0 to 1. `plain` asks for grey in place of Signed.
[[nodiscard]] ColorMap shownMap(const Outline& outline, const FigureState& state, bool plain);

/// `outline` is that of `shader`.
[[nodiscard]] PictureRequest pictureOf(std::shared_ptr<const Shader> shader, const Outline& outline,
                                       const Inputs& inputs, const FigureState& state,
                                       double pixelRatio = 1);

}  // namespace fragscope
