#pragma once

// How a state goes from one of a capture's draws to another.

#include <map>
#include <string>
#include <string_view>

#include "figure/settings.h"

namespace fragscope {

class Figure;

/// The uniforms and the images that the reader chose for each draw, by its number.
struct DrawOverrides
    : std::map<int, std::pair<UniformValues, std::map<std::string, TextureChoice>>> {};

struct ShowDraw {
    int number = 1;

    [[nodiscard, gnu::abi_tag("deferred")]] Refusal change(FigureState& state,
                                                           const Figure& figure) const;
};

inline namespace deferred {

/// The `draw` setting is a number, and may go on with how many primitives to draw. Its `number` is
/// 0 if the text is not that.
[[nodiscard]] DrawChoice drawNamed(std::string_view text);
[[nodiscard]] Refusal readDraw(std::string_view text, FigureState& state);
[[nodiscard]] std::string textOfDraw(DrawChoice draw);

/// What a capture starts with, unless the settings say otherwise.
void startCaptured(const Settings& settings, FigureState& state);

/// The figure must show a capture. Returns that draw's passes.
const GoodPasses& goToDraw(const Figure& figure, DrawChoice draw, FigureState& state);
/// Those of the draw that the settings name, which the rest of them are about.
[[nodiscard]] const GoodPasses* passesOfDraw(const Figure& figure, const Settings& settings);

}  // namespace deferred
}  // namespace fragscope
