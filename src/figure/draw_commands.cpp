#include "figure/draw_commands.h"

#include <cmath>

#include "figure/captured_frame.h"
#include "figure/figure.h"
#include "figure/frame_commands.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// A value that the reader set belongs to one draw, though others have uniforms of that name.
void swapOverrides(int from, int to, FigureState& state) {
    const auto all =
        std::make_shared<DrawOverrides>(state.otherDraws ? *state.otherDraws : DrawOverrides());
    (*all)[from] = {std::move(state.uniforms), std::move(state.textures)};
    std::tie(state.uniforms, state.textures) = (*all)[to];
    state.otherDraws = all;
}

}  // namespace

DrawChoice drawNamed(std::string_view text) {
    const std::vector<double> numbers = SettingText{true, text}.numbers();
    const auto isCount = [](double each) {
        return each >= 1 && each <= INT32_MAX && each == std::floor(each);
    };
    if (numbers.empty() || numbers.size() > 2 || !std::ranges::all_of(numbers, isCount)) return {};
    DrawChoice draw{static_cast<int>(numbers[0])};
    if (numbers.size() == 2) draw.primitives = static_cast<std::uint32_t>(numbers[1]);
    return draw;
}

Refusal readDraw(std::string_view text, FigureState& state) {
    const DrawChoice draw = drawNamed(text);
    if (draw.number != state.draw.number) {
        swapOverrides(state.draw.number, draw.number, state);
        forgetSites(Stage::Fragment, state);
        state.trail.clear();
    }
    state.draw = draw;
    return draw.number > 0 ? Refusal() : "it takes a draw's number, from 1";
}

std::string textOfDraw(DrawChoice draw) {
    const std::string number = std::to_string(draw.number);
    return draw == DrawChoice{draw.number} ? number
                                           : number + " " + std::to_string(draw.primitives);
}

void startCaptured(const Settings& settings, FigureState& state) {
    if (!settings.contains("tool")) state.tool = {toolNamed("why")};
    // An engine's switches are not the ones that an author chose to offer.
    if (!settings.contains("controls")) state.controls = "none";
}

const GoodPasses& goToDraw(const Figure& figure, DrawChoice draw, FigureState& state) {
    const CapturedFrame& frame = *figure.captured();
    const int from = frame.resolve(state.draw).number;
    state.draw = frame.resolve(draw);
    const GoodPasses& before = *frame.programOf(from).passes;
    const GoodPasses& after = *frame.programOf(state.draw.number).passes;
    if (from != state.draw.number) swapOverrides(from, state.draw.number, state);
    if (frame.capture()->draw(from).target != frame.capture()->draw(state.draw.number).target)
        state.lens = {};
    if (&before != &after) leaveShader(before.named(state.pass), after.named(state.pass), state);
    return after;
}

const GoodPasses* passesOfDraw(const Figure& figure, const Settings& settings) {
    const auto text = settings.find("draw");
    const DrawChoice draw = text == settings.end() ? DrawChoice() : drawNamed(text->second);
    return figure.captured()->programOf(figure.captured()->resolve(draw).number).passes.get();
}

}  // namespace deferred

Refusal ShowDraw::change(FigureState& state, const Figure& figure) const {
    if (!figure.captured()) return "this is no captured frame";
    if (Refusal lack = figure.captured()->lackOf(number)) return lack;
    state.trail.clear();
    goToDraw(figure, {number}, state);
    return {};
}

}  // namespace fragscope
