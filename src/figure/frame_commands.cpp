#include "figure/frame_commands.h"

#include "figure/captured_frame.h"
#include "figure/draw_commands.h"
#include "figure/figure.h"

namespace fragscope {

void forgetSites(Stage next, FigureState& state) {
    state.chosen.reset();
    state.pins.clear();
    state.channel.reset();
    state.lockedRange.reset();
    state.shownWatch.reset();
    state.keptVersion.reset();
    const ToolKind* tool = state.tool.tool;
    const bool goesAlong =
        tool && !tool->needsSubject && tool->compares != Comparison::Versions && tool->suits(next);
    state.tool = {goesAlong ? tool : nullptr};
}

void leaveShader(const GoodPass& from, const GoodPass& to, FigureState& state) {
    forgetSites(to.shader().shown, state);
    // A watch with no file is in that of the pass on show.
    for (WatchSpec& watch : state.watches) {
        if (watch.file.empty()) watch.file = from.shader().files[0].name();
        if (watch.file == to.shader().files[0].name()) watch.file.clear();
    }
}

void leavePass(const GoodPass& from, const GoodPass& to, FigureState& state) {
    state.pass = to.name == kImagePass ? "" : to.name;
    if (from.name != to.name) leaveShader(from, to, state);
}

Refusal ShowPass::change(FigureState& state, const Figure& figure) const {
    if (const std::optional<int> number = numberAfter("Vertex ", name))
        return ShowPass{std::string(kVertexPass), face, *number - 1}.change(state, figure);
    if (face && (*face < 0 || *face >= kCubeFaces)) return "a cube map has faces 0 to 5";
    if (!figure.hasPass(name)) return "the shader has no pass `" + name + "`";
    if (corner && (*corner < 0 || *corner > 2)) return "a triangle has three corners";
    state.face = face.value_or(state.face);
    state.corner = corner.value_or(state.corner);
    if (const GoodPasses* passes = figure.passes()) {
        if (&passes->named(name) != &passes->named(state.pass)) state.trail.clear();
        leavePass(passes->named(state.pass), passes->named(name), state);
    }
    // It may be a pass of the latest text alone, which has errors.
    if (name != kImagePass) state.pass = name;
    return {};
}

void GoToFrame::change(FigureState& state, const Figure& figure) const {
    SetPlaying{false}.change(state, figure);
    state.host.setTime(std::max(frame, 0) / kFramesPerSecond);
}

void StopSeeking::change(FigureState& state, const Figure& figure) const {
    if (figure.simulation()) GoToFrame{figure.simulation()->runningFrame()}.change(state, figure);
}

void Restart::change(FigureState& state, const Figure& figure) const {
    const HostState start = figure.startingState().host;
    state.host = {
        .mouse = state.host.mouse, .mouseStart = state.host.mouseStart, .date = start.date};
    if (figure.attributes().contains("date")) state.host.date[3] -= start.time;
    state.input = std::make_shared<std::string>();
    state.trail.clear();
}

void RestartAtNewSize::change(FigureState& state, const Figure& figure) const {
    const int frame = state.host.timing().number;
    Restart{}.change(state, figure);
    if (!state.playing) GoToFrame{frame}.change(state, figure);
}

void RunAgain::change(FigureState& state, const Figure& figure) const {
    if (figure.simulation())
        state.input = std::make_shared<std::string>(figure.simulation()->recordingText(false));
}

void BringBackInput::change(FigureState& state, const Figure& figure) const {
    if (figure.simulation() && figure.simulation()->replaced())
        state.input = figure.simulation()->replaced()->input;
    state.host.keysDown.clear();
    state.host.mouseDown = false;
}

bool FeedKey::change(FigureState& state, const Figure& figure) const {
    if (key.empty()) state.host.keysDown.clear();
    if (key.empty() || !figure.simulation() || !readsKeyboard(*figure.passes(), state))
        return false;
    if (down && !state.playing && figure.simulation()->hasInputAfter(state.host.timing().number))
        return false;
    const std::optional<char> code = keyNamed(key);
    if (code) setKey(state.host.keysDown, *code, down);
    return code.has_value();
}

inline namespace deferred {

void goToPlace(const Figure& figure, const Place& place, FigureState& state) {
    const GoodPasses& passes =
        figure.captured() ? goToDraw(figure, place.draw, state) : *figure.passes();
    leavePass(passes.named(state.pass), passes.named(place.pass), state);
    PinPixel{}.change(state, figure);
    const glm::ivec2 frame =
        figure.captured() ? figure.captured()->frameOf(place.draw) : figure.frame();
    state.position =
        Viewport{passes.named(place.pass).sizeIn(frame)}.positionFromPixel(place.pixel);
    state.face = place.face;
    if (place.pass == kVertexPass) state.corner = place.corner;
    state.keepsImage = false;
    if (place.frame != state.host.timing().number) GoToFrame{place.frame}.change(state, figure);
}

}  // namespace deferred
}  // namespace fragscope
