#include "figure/commands.h"

#include <algorithm>

#include "figure/figure.h"
#include "figure/frame_commands.h"
#include "figure/picture_choice.h"
#include "figure/site_names.h"
#include "figure/trail.h"
#include "figure/watch_spec.h"
#include "program/limits.h"

namespace fragscope {
namespace {

constexpr const char* kNoShader = "there is no shader";
constexpr const char* kNoWatch = "there is no such watch";
constexpr const char* kBadRange = "a range takes a low number and a higher one";

/// Gives one uniform the override that it has in another state, or none if it has none there.
void copyUniform(const std::string& name, const FigureState& from, FigureState& to) {
    to.uniforms.erase(name);
    if (from.uniforms.contains(name)) to.uniforms[name] = from.uniforms.at(name);
}

}  // namespace

void PointAt::change(FigureState& state, const Figure& /*figure*/) const {
    state.position = {std::clamp(position.x, 0.0, 1.0), std::clamp(position.y, 0.0, 1.0)};
}

void PinPixel::change(FigureState& state, const Figure& figure) const {
    state.pinned = true;
    state.pinnedFrame = figure.frame();
    state.pausedByPin = state.pausedByPin || state.playing;
    state.playing = false;
    PointAt{figure.viewport().positionFromPixel(pixel)}.change(state, figure);
}

void Unpin::change(FigureState& state, const Figure& figure) const {
    state.pinned = false;
    if (state.comparing != Comparison::Pixels) state.pinnedFrame.reset();
    SetPlaying{state.playing || state.pausedByPin}.change(state, figure);
}

void ChooseSite::change(FigureState& state, const Figure& figure) const {
    std::optional<ChosenSite> chosen;
    if (site) chosen = byLine ? choiceByLine(*figure.outline(), *site) : ChosenSite{*site, scalar};
    state.shownWatch.reset();
    // The result is asked for whole, even while one of its channels is shown.
    if (chosen == state.chosen && (chosen || !state.channel)) return;
    // Its picture must be of the occurrence that a tool has listed beside it.
    std::vector<Pin> pins = site ? figure.pinsToListed(*site) : state.pins;
    if (pins != state.pins || (site && state.tool.tool && state.tool.tool->followsChosen))
        markTrail(state);
    state.pins = std::move(pins);
    state.chosen = chosen;
    // A range suits one value. The author's stays with the author's line, or with all if none.
    const FigureState start = figure.startingState();
    state.lockedRange = !start.chosen || start.chosen == chosen ? start.lockedRange : std::nullopt;
    state.channel = chosen && start.chosen == chosen ? start.channel : std::nullopt;
    followChosen(figure, state);
}

void ToggleSite::change(FigureState& state, const Figure& figure) const {
    const bool shown = state.chosen && state.chosen->site == site;
    ChooseSite{shown ? std::nullopt : std::optional(site), byLine}.change(state, figure);
}

void LockRange::change(FigureState& state, const Figure& figure) const {
    state.lockedRange = locked ? std::optional(figure.painter().range()) : std::nullopt;
}

Refusal SetRange::change(FigureState& state, const Figure& /*figure*/) const {
    std::optional<ValueRange> locked;
    if (range) {
        if (!(std::max(-range->x, range->y) <= kLargestRangeEnd && range->x < range->y))
            return kBadRange;
        locked = {static_cast<float>(range->x), static_cast<float>(range->y)};
        // Two doubles may round to one float.
        if (locked->low == locked->high) return kBadRange;
    }
    state.lockedRange = locked;
    return {};
}

Refusal ShowChannel::change(FigureState& state, const Figure& figure) const {
    if (!figure.good()) return kNoShader;
    if (channel && (*channel < 0 || *channel >= std::ssize(channelNames(*figure.outline(), state))))
        return "the picture has no such channel";
    state.channel = channel;
    state.shownWatch.reset();
    return {};
}

Refusal OpenTool::change(FigureState& state, const Figure& figure) const {
    if (!figure.good()) return kNoShader;
    if (Refusal refusal = problemWith(choice, *figure.outline())) return refusal;
    if (choice.tool && choice.tool != state.tool.tool && choice.tool->paintsOver) {
        state.chosen.reset();
        state.channel.reset();
        state.shownWatch.reset();
    }
    const bool opens = choice.tool != state.tool.tool;
    state.tool = choice;
    if (choice.tool && choice.tool->leads) state.tool.leads = opens || choice.leads;
    if (!choice.subject || (state.chosen && choice.subject == state.chosen->site))
        followChosen(figure, state);
    return {};
}

void TakeOption::change(FigureState& state, const Figure& figure) const {
    if (option.deed == Deed::Back) return goBack(figure, state);
    if (option.deed == Deed::SwapPixels) {
        std::swap(state.position, state.against);
        state.pinned = true;
    }
    if (option.deed == Deed::KeepVersion) state.keptVersion = figure.sharedGood();
    if (option.place) {
        markTrail(state);
        state.trail.back().place = figure.situation().place;
        state.tool = option.choice;
        goToPlace(figure, *option.place, state);
        if (!option.choice.subject || option.site) state.tool = option.choice;
        if (option.site && figure.passes()->find(option.place->pass)) {
            state.pins = option.pins;
            goToSite(figure.passes()->named(state.pass).good->outline, *option.site, state);
        }
    } else if (option.event) {
        // Being led to a place and then to its line is one step.
        if (!state.tool.leads || state.trail.empty()) markTrail(state);
        state.tool = option.choice;
        goToEvent(figure, *option.event, state);
    } else if (option.choice != state.tool) {
        OpenTool{option.choice}.change(state, figure);
    }
    state.tool.leads = option.place && option.choice.leads;
    state.half = option.half.value_or(state.half);
    if (option.pixel) PinPixel{*option.pixel}.change(state, figure);
}

Refusal SetWatch::change(FigureState& state, const Figure& /*figure*/) const {
    if (Refusal refusal = refusalOfWatch(watch)) return refusal;
    if (index && *index >= state.watches.size()) return kNoWatch;
    if (!index && state.watches.size() == kMaxWatches) return kTooManyWatches;
    (index ? state.watches[*index] : state.watches.emplace_back()) = watch;
    return {};
}

Refusal RemoveWatch::change(FigureState& state, const Figure& /*figure*/) const {
    if (index >= state.watches.size()) return kNoWatch;
    state.watches.erase(state.watches.begin() + index);
    if (state.shownWatch == index) state.shownWatch.reset();
    if (state.shownWatch > index) --*state.shownWatch;
    return {};
}

Refusal ToggleWatch::change(FigureState& state, const Figure& /*figure*/) const {
    if (index >= state.watches.size()) return kNoWatch;
    state.shownWatch = state.shownWatch == index ? std::nullopt : std::optional<std::size_t>(index);
    state.chosen.reset();
    state.channel.reset();
    state.lockedRange.reset();
    return {};
}

Refusal FindWatch::change(FigureState& state, const Figure& figure) const {
    if (index >= figure.watches().size()) return kNoWatch;
    const std::optional<Pixel> pixel = figure.watches()[index]->nextMatch(figure.pixel());
    if (!pixel) return "no pixel is known where it holds";
    if (state.shownWatch != index) ToggleWatch{index}.change(state, figure);
    PinPixel{*pixel}.change(state, figure);
    return {};
}

Refusal SetUniform::change(FigureState& state, const Figure& figure) const {
    if (!figure.good()) return kNoShader;
    const GoodPasses& passes = *figure.passes();
    if (Refusal refusal = overrideUniform(passes, name, values, state)) return refusal;
    const Uniform* uniform = figure.uniformNamed(name);
    if (!uniform) return {};
    stopAnimating(*uniform, state);
    // Switching an animation on would do nothing while the clock stood still.
    const bool switchedOn = figure.valuesOf(*uniform)[0] == 0 && values[0] != 0;
    if (switchedOn && isAnimationSwitch(passes.ownerOf(name)->shader(), *uniform))
        SetPlaying{true}.change(state, figure);
    return {};
}

Refusal HoldInput::change(FigureState& state, const Figure& figure) const {
    if (!figure.good()) return kNoShader;
    const Uniform* input = figure.uniformNamed(name);
    if (!input || input->variable->storage != Storage::Input)
        return "the shader has no input `" + name + "`";
    state.uniforms.erase(name);
    if (!held) return {};
    std::vector<double> values(input->type.scalarCount());
    const std::optional<ShownValue> shown =
        figure.probed() ? givenNamed(*figure.occurrences(), figure.probed()->inputs, name)
                        : std::nullopt;
    if (shown && shown->ran && shown->type == input->type) {
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] = numberOf(input->type.base, shown->words[i]);
    } else if (input->type.isVector() && values.size() == 4) {
        values[3] = 1;  // As the other stage's stand-in has it.
    }
    return overrideUniform(*figure.passes(), name, std::move(values), state);
}

void SetUniforms::change(FigureState& state, const Figure& /*figure*/) const {
    for (const auto& [name, numbers] : values) state.uniforms[name] = numbers;
}

Refusal SetTexture::change(FigureState& state, const Figure& figure) const {
    const GoodShader* good = figure.good();
    if (!good) return kNoShader;
    TextureChoice choice{image};
    if (const Uniform* uniform = findSampler(*good->shader, sampler)) {
        const TextureChoice before = textureOf(*good->shader, state, *uniform);
        if (!isLiveImage(before.image)) choice.sampling = before.sampling;
        choice.sampling.redOnly &= image == before.image;
    }
    choice.sampling.filter = filter;
    if (wrap != choice.sampling.wrap[0]) choice.sampling.wrap = wrap;
    return overrideTexture(*figure.passes(),
                           isReplacement(sampler) ? sampler : samplerKey(*good->shader, sampler),
                           std::move(choice), state);
}

void SetPlaying::change(FigureState& state, const Figure& /*figure*/) const {
    state.playing = playing;
    state.pausedByPin = false;
}

void Tick::change(FigureState& state, const Figure& figure) const {
    state.host.setTime(state.host.time + seconds);
    if (!figure.simulation()) clock.setDate(state.host);
    animateUniforms(*figure.passes(), figure.inputsOfPasses(), seconds, state);
}

void FeedMouse::change(FigureState& state, const Figure& figure) const {
    HostState& host = state.host;
    host.mouseDown = pixel.has_value();
    if (pixel) {
        // The buffer on show may have a size of its own.
        const Pixel inFrame =
            Viewport{figure.frame()}.pixelFromPosition(figure.viewport().positionFromPixel(*pixel));
        host.mouse = {static_cast<float>(inFrame.x), static_cast<float>(inFrame.y)};
    }
    if (pressed) {
        host.mouseStart = host.mouse;
        host.mouseJustPressed = true;
    }
}

Refusal FixSize::change(FigureState& state, const Figure& /*figure*/) const {
    if (size && (std::min(size->x, size->y) < 1 || std::max(size->x, size->y) > kMaxFrameSide))
        return "a frame's width and height are from 1 to 8192";
    state.size = size;
    return {};
}

void ScaleMouse::change(FigureState& state, const Figure& /*figure*/) const {
    for (std::array<float, 2>* point : {&state.host.mouse, &state.host.mouseStart}) {
        for (float& coordinate : *point) coordinate *= factor;
    }
}

void MoveCamera::change(FigureState& state, const Figure& figure) const {
    const Uniform* camera = figure.camera();
    if (!camera) return MoveLens{motion}.change(state, figure);
    const glm::dvec3 now = figure.vectorOf(*camera);
    const glm::dvec3 moved = camera->annotation.orbit ? movedOrbit(now, motion)
                                                      : movedView(figure.viewport(), now, motion);
    state.uniforms[camera->name] = {moved.x, moved.y, moved.z};
}

void MoveLens::change(FigureState& state, const Figure& figure) const {
    state.lens = movedLens(figure.viewport(), state.lens, motion);
}

void ResetCamera::change(FigureState& state, const Figure& figure) const {
    state.lens = {};
    if (const Uniform* camera = figure.camera())
        copyUniform(camera->name, figure.startingState(), state);
}

void TakeBackDrag::change(FigureState& state, const Figure& /*figure*/) const {
    state.position = before.position;
    state.lens = before.lens;
    if (uniformsToo) state.uniforms = before.uniforms;
}

void Reset::change(FigureState& state, const Figure& figure) const {
    state = figure.startingState();
    if (!state.input) state.input = std::make_shared<std::string>();
    if (!keepsImagesAndSize) return;
    state.textures = figure.state().textures;
    state.size = figure.state().size;
}

std::vector<SettingProblem> Restore::change(FigureState& state, const Figure& figure) const {
    state.trail.clear();
    state.keptVersion.reset();
    return restoreSettings(figure.passesFor(settings), settings, state);
}

void FollowFigure::change(FigureState& state, const Figure& figure) const {
    if (!figure.good() || !leader.good()) return;
    const FigureState& theirs = leader.state();
    state.position = theirs.position;
    state.pinned = theirs.pinned;
    state.pinnedFrame = theirs.pinnedFrame ? std::optional(figure.frame()) : std::nullopt;
    state.host = theirs.host;
    if (theirs.input && theirs.input->empty()) state.input = theirs.input;  // It has restarted.
    state.playing = theirs.playing;
    state.pausedByPin = theirs.pausedByPin;
    state.falling = theirs.falling;
    state.lens = theirs.lens;
    // A uniform that either figure's author set is how the two differ, and stays apart.
    FigureState myStart = figure.startingState();
    FigureState theirStart = leader.startingState();
    for (const GoodPass& pass : *leader.passes()) {
        for (const Uniform& uniform : pass.shader().uniforms) {
            const std::string& name = uniform.name;
            if (figure.uniformNamed(name) && myStart.uniforms[name] == theirStart.uniforms[name])
                copyUniform(name, theirs, state);
        }
    }
}

}  // namespace fragscope
