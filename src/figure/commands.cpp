// A Figure's commands and questions: each reads or changes the state, and leaves the rest to
// `refresh`.

#include <algorithm>
#include <utility>

#include "figure/figure.h"
#include "figure/site_names.h"

namespace fragscope {
namespace {

/// What `Figure::save` covers, in an order in which `site` comes after `line`, and `frame` and
/// `date` after `time`.
constexpr std::array kSavedSettings{"pixel",  "size",     "time",     "frame", "date", "mouse",
                                    "paused", "map",      "pinned",   "range", "lens", "line",
                                    "site",   "uniforms", "textures", "pins"};

glm::dvec3 vectorOf(const Uniform& uniform, const Inputs& inputs) {
    const std::vector<double> values = uniformValues(uniform, inputs);
    return {values[0], values[1], values[2]};
}

SettingProblem settingProblem(const std::string& name, const std::string& text,
                              const std::string& problem) {
    return {name, name + "=\"" + text + "\": " + problem};
}

}  // namespace

void Figure::setAttribute(const std::string& name, const std::string* text) {
    if (text) {
        attributes_[name] = *text;
    } else {
        attributes_.erase(name);
    }
    static_cast<void>(
        applySetting(outline(), name, text, state_));  // `attributeProblems` tells of it.
    refresh();
}

FigureState Figure::startingState() const {
    FigureState state;
    if (calendar_) state.host.date = calendar_();
    // Backwards, `time` comes before the `date` that is counted from it.
    for (auto each = attributes_.rbegin(); each != attributes_.rend(); ++each) {
        static_cast<void>(applySetting(outline(), each->first, &each->second, state));
    }
    return state;
}

std::vector<SettingProblem> Figure::attributeProblems() const {
    std::vector<SettingProblem> problems;
    FigureState trial;
    for (const auto& [name, text] : attributes_) {
        if (const auto problem = applySetting(outline(), name, &text, trial)) {
            problems.push_back(settingProblem(name, text, *problem));
        }
    }
    return problems;
}

void Figure::reset() { setState(startingState()); }

Settings Figure::save() const {
    return outline_ ? settingsOf(*outline_, state_, viewport_.frame) : Settings();
}

std::vector<SettingProblem> Figure::restore(const Settings& settings) {
    std::vector<SettingProblem> problems;
    for (const std::string name : kSavedSettings) {
        const auto found = settings.find(name);
        const std::string* text = found == settings.end() ? nullptr : &found->second;
        if (const auto problem = applySetting(outline(), name, text, state_)) {
            problems.push_back(settingProblem(name, *text, *problem));
        }
    }
    refresh();
    return problems;
}

void Figure::follow(const Figure& other) {
    if (!shader_ || !other.shader_) return;
    const FigureState& theirs = other.state_;
    state_.position = theirs.position;
    state_.pinned = theirs.pinned;
    state_.pinnedFrame = theirs.pinnedFrame ? std::optional(viewport_.frame) : std::nullopt;
    state_.host = theirs.host;
    state_.playing = theirs.playing;
    state_.pausedByPin = theirs.pausedByPin;
    state_.falling = theirs.falling;
    state_.lens = theirs.lens;
    // A uniform that either figure's author set is how the two differ, and stays apart.
    const FigureState myStart = startingState();
    const FigureState theirStart = other.startingState();
    const auto startOf = [](const FigureState& start, const std::string& name) {
        const auto found = start.uniforms.find(name);
        return found == start.uniforms.end() ? std::vector<double>() : found->second;
    };
    for (const Uniform& uniform : other.shader_->uniforms) {
        const std::string& name = uniform.name;
        if (!findUniform(*shader_, name) || startOf(myStart, name) != startOf(theirStart, name)) {
            continue;
        }
        state_.uniforms.erase(name);
        if (theirs.uniforms.contains(name)) state_.uniforms[name] = theirs.uniforms.at(name);
    }
    refresh();
}

void Figure::pointAt(glm::dvec2 position) {
    state_.position = {std::clamp(position.x, 0.0, 1.0), std::clamp(position.y, 0.0, 1.0)};
    refresh();
}

void Figure::pin(Pixel pixel) {
    state_.pinned = true;
    state_.pinnedFrame = viewport_.frame;
    state_.pausedByPin = state_.pausedByPin || state_.playing;
    state_.playing = false;
    pointAt(viewport_.positionFromPixel(pixel));
}

void Figure::unpin() {
    state_.pinned = false;
    state_.pinnedFrame.reset();
    setPlaying(state_.playing || state_.pausedByPin);
}

void Figure::choose(std::optional<SiteId> site, bool byLine) {
    std::optional<ChosenSite> chosen;
    if (site) chosen = byLine ? choiceByLine(*outline_, *site) : ChosenSite{*site};
    if (chosen == state_.chosen) return;
    state_.chosen = chosen;
    // A range suits one value. The author's stays with the author's line, or with all if none.
    const FigureState start = startingState();
    state_.lockedRange = !start.chosen || start.chosen == chosen ? start.lockedRange : std::nullopt;
    refresh();
}

void Figure::toggleChoice(SiteId site, bool byLine) {
    const bool shown = state_.chosen && state_.chosen->site == site;
    choose(shown ? std::nullopt : std::optional(site), byLine);
}

void Figure::lockRange(bool locked) {
    state_.lockedRange = locked ? std::optional(painter_.range()) : std::nullopt;
    refresh();
}

std::optional<std::string> Figure::setUniform(const std::string& name, std::vector<double> values) {
    if (!shader_) return "there is no shader";
    Inputs trial = inputs_;
    if (auto problem = fragscope::setUniform(*shader_, name, values, trial)) return problem;
    if (const Uniform* uniform = findUniform(*shader_, name)) {
        // Its elements, set one by one, would otherwise win.
        std::erase_if(state_.uniforms,
                      [&](const auto& entry) { return entry.first.starts_with(name + "["); });
        setByHand(*uniform, std::move(values), state_);
        // Switching an animation on would do nothing while the clock stood still.
        if (isAnimationSwitch(*shader_, *uniform) && !inputs_.uniforms[uniform->offset] &&
            trial.uniforms[uniform->offset]) {
            setPlaying(true);
        }
    } else {
        state_.uniforms[name] = std::move(values);
    }
    refresh();
    return {};
}

void Figure::setPlaying(bool playing) {
    state_.playing = playing;
    state_.pausedByPin = false;
    refresh();
}

void Figure::setTime(double seconds) {
    state_.host.setTime(seconds);
    refresh();
}

void Figure::move(const Motion& motion) {
    const Uniform* uniform = camera();
    if (!uniform) return moveLens(motion);
    const glm::dvec3 now = vectorOf(*uniform, inputs_);
    const glm::dvec3 moved =
        uniform->annotation.orbit ? movedOrbit(now, motion) : movedView(viewport_, now, motion);
    state_.uniforms[uniform->name] = {moved.x, moved.y, moved.z};
    refresh();
}

void Figure::moveLens(const Motion& motion) {
    state_.lens = movedLens(viewport_, state_.lens, motion);
    refresh();
}

void Figure::resetCamera() {
    state_.lens = {};
    if (const Uniform* uniform = camera()) {
        const FigureState start = startingState();
        state_.uniforms.erase(uniform->name);
        if (start.uniforms.contains(uniform->name)) {
            state_.uniforms[uniform->name] = start.uniforms.at(uniform->name);
        }
    }
    refresh();
}

void Figure::insistOnFullResolution() {
    fullResolution_ = true;
    coarseness_ = 1;
    const bool held = std::exchange(state_.pinnedFrame, std::nullopt).has_value();
    refresh();
    if (held) state_.pinnedFrame = viewport_.frame;
}

const Uniform* Figure::camera() const {
    if (!shader_) return nullptr;
    const Uniform* found = nullptr;
    for (const Uniform& uniform : shader_->uniforms) {
        if (uniform.annotation.orbit) return &uniform;
        if (uniform.annotation.view && !found) found = &uniform;
    }
    return found;
}

glm::dvec3 Figure::view() const {
    if (shader_) {
        for (const Uniform& uniform : shader_->uniforms) {
            if (uniform.annotation.view) return vectorOf(uniform, inputs_);
        }
    }
    return {0, 0, 1};
}

bool Figure::uses(HostInput input) const {
    return shader_ && std::ranges::any_of(shader_->uniforms, [&](const Uniform& uniform) {
               return uniform.used && uniform.host == input;
           });
}

bool Figure::hasClock() const {
    return uses(HostInput::Time) || uses(HostInput::Frame) || uses(HostInput::Date) ||
           uses(HostInput::TimeDelta) || (shader_ && hasRunningAnimation(*shader_, inputs_));
}

std::optional<glm::ivec2> Figure::fixedSize() const {
    if (state_.size || !shader_ || !shader_->fixedSize) return state_.size;
    return glm::ivec2((*shader_->fixedSize)[0], (*shader_->fixedSize)[1]);
}

TextureChoice Figure::textureOf(const Uniform& sampler) const {
    if (const auto found = state_.textures.find(sampler.name); found != state_.textures.end()) {
        return found->second;
    }
    const Texture& annotated = defaults_.textures[defaults_.uniforms[sampler.offset]];
    return {annotatedImage(*shader_, sampler), annotated.sampling};
}

std::vector<std::string> Figure::missingImages() const {
    std::vector<std::string> names;
    if (!shader_) return names;
    for (const Uniform& uniform : shader_->uniforms) {
        if (uniform.type.base != Base::Sampler) continue;
        const std::string name = textureOf(uniform).image;
        if (!name.empty() && !inputs_.textures[inputs_.uniforms[uniform.offset]].levels) {
            names.push_back(name);
        }
    }
    return names;
}

}  // namespace fragscope
