#include "figure/simulation.h"

#include <algorithm>
#include <utility>

#include "figure/buffer_plan.h"
#include "figure/overrides.h"
#include "figure/past_reader.h"
#include "program/limits.h"

namespace fragscope {

bool needsSimulation(const GoodPasses& passes, const FigureState& state) {
    return passes.hasBuffers() || readsKeyboard(passes, state);
}

inline namespace deferred {
namespace {

constexpr int kYoungFrames = 30;
constexpr std::size_t kMostReplacedKept = 8;

std::size_t budgetOf(const FigureState& state) {
    return static_cast<std::size_t>(state.historyMegabytes) << 20U;
}

FrameInput inputOf(const GoodPasses& passes, const FigureState& state) {
    auto uniforms = std::make_shared<UniformValues>(state.uniforms);
    std::erase_if(*uniforms, [&](const auto& each) { return !feedsBuffers(passes, each.first); });
    const HostState& host = state.host;
    return {{host.mouse, host.mouseStart, host.mouseDown}, {host.keysDown}, std::move(uniforms)};
}

void recallUniforms(const GoodPasses& passes, const FrameInput& recorded, FigureState& state) {
    std::erase_if(state.uniforms,
                  [&](const auto& each) { return feedsBuffers(passes, each.first); });
    for (const auto& [name, values] : *recorded.uniforms) state.uniforms[name] = values;
}

/// To a float, which is all that a shader gets, so that every frame gives the same answer.
Date dateOfFrameZero(const HostState& host) {
    Date date = host.date;
    if (date[0] != 0) date[3] = static_cast<float>(date[3] - host.time);
    return date;
}

bool haveSameSizes(const Plan& a, const Plan& b) {
    return std::ranges::all_of(a.passes, [&](const BufferPass& pass) {
        const auto same = std::ranges::find(b.passes, pass.name, &BufferPass::name);
        return same == b.passes.end() || same->inputs.frame() == pass.inputs.frame();
    });
}

bool isSamePass(const BufferPass& a, const BufferPass& b) {
    return a.shader == b.shader && a.inputs == b.inputs && a.form == b.form;
}

}  // namespace

void Simulation::setGpu(Gpu* gpu) {
    if (history_ && target_ > 0 && !history_->plan().passes.empty()) {
        const bool edited = firstFrame() > 0 || rerun_ == Rerun::GpuChangedAfterEdit;
        rerun_ = edited ? Rerun::GpuChangedAfterEdit : Rerun::GpuChanged;
    }
    dropHistory();
    machines_.gpu = gpu;
}

void Simulation::dropHistory() {
    if (history_) {
        recording_.record = history_->record();
        pastRevisions_ += history_->revision() + 1;
    }
    shown_.reset();
    playhead_.reset();
    history_.reset();
    auditing_ = false;
}

glm::ivec2 Simulation::frameFor(const GoodPasses& passes, FigureState& state, glm::ivec2 wanted) {
    const bool isFixed = fixedSizeOf(&passes.image().shader(), state).has_value();
    bool isFreed = std::exchange(hadFixedSize_, isFixed) && !isFixed;
    if (std::exchange(input_, state.input) != state.input) {
        const bool isBroughtBack = replaced() && replaced()->input == state.input;
        replaced_.resize(isBroughtBack ? replaced_.size() - 1 : 0);
        isFreed = false;
        dropHistory();
        physical_ = inputOf(passes, state);
        inputFault_ = readRecording(state.input ? *state.input : "", physical_, recording_);
        recallUniforms(passes, recording_.record.at(state.host.timing().number), state);
        cameWithSize_ = recording_.size.has_value();
        rerun_ = Rerun::None;
        furthest_ = 0;
    }
    if (const auto& held = recording_.size; held && !isFreed) return {(*held)[0], (*held)[1]};
    return frameWithinBudget(passes, wanted, budgetOf(state));
}

void Simulation::follow(Cast cast, const FigureState& state) {
    cast.uniforms = state.uniforms;
    std::erase_if(cast.uniforms,
                  [&](const auto& each) { return feedsBuffers(*cast.passes, each.first); });
    cast_ = std::make_shared<Cast>(std::move(cast));
    takeSize(state);
    takePlan(planOf(*cast_->passes, cast_->inputs, dateOfFrameZero(state.host)), state);
    if (!history_) return;
    history_->setBudget(budgetOf(state));
    takeInput(state);
}

void Simulation::takeSize(const FigureState& state) {
    const std::array size = cast_->size();
    if (recording_.size.value_or(size) == size) return;
    if (shown_ && state.host.timing().number > 0) rerun_ = Rerun::Resized;
    dropHistory();
    const auto [width, height] = *std::exchange(recording_.size, size);
    recording_.record.scaleMouse({1.0 * size[0] / width, 1.0 * size[1] / height});
}

void Simulation::takePlan(Plan plan, const FigureState& state) {
    refusal_ = refusalOfPlan(plan);
    if (history_ && (!refusal_.empty() || plan.date != history_->plan().date ||
                     !haveSameSizes(plan, history_->plan()))) {
        if (target_ > 0 && shown_ && plan.date == history_->plan().date) rerun_ = Rerun::Resized;
        dropHistory();
    }
    if (!refusal_.empty()) return;
    if (!history_) {
        history_ =
            std::make_shared<History>(std::move(plan), std::move(recording_.record), machines_);
        playhead_.emplace(history_);
        target_ = state.host.timing().number;
        return;
    }
    if (std::ranges::equal(plan.passes, history_->plan().passes, isSamePass)) return;

    // Frames that have not been shown yet need not be kept.
    const bool isUnderWay = playhead_->frame() && (shown_ || firstFrame() > 0);
    const int frame = isUnderWay ? *playhead_->frame() : firstFrame();
    const Buffers before = isUnderWay  ? playhead_->before()
                           : frame > 0 ? history_->buffersBefore(frame)
                                       : Buffers();
    if (!std::ranges::equal(plan.passes, history_->plan().passes, {}, &BufferPass::name,
                            &BufferPass::name)) {
        shown_.reset();
    }
    history_->revise(std::move(plan), frame, before);
    if (firstFrame() == frame && frame > 0) {
        rerun_ = Rerun::None;
        recording_.edited = 0;
    }
}

void Simulation::takeInput(const FigureState& state) {
    const int frame = std::clamp(state.host.timing().number, firstFrame(), kMaxFrames);
    const bool stays = std::exchange(target_, frame) == frame;
    const FrameInput now = inputOf(*cast_->passes, state);
    const FrameInput last = std::exchange(physical_, now);
    if (now == last) return;

    // While it plays, the frame on show is over, and what happens belongs to the next.
    const int at = frame + (stays && state.playing && shown_ && shown_->frame == frame ? 1 : 0);
    FrameInput input = history_->record().at(at);
    if (now.mouse == last.mouse && now.keys == last.keys) {
        if (*now.uniforms != *input.uniforms) history_->setUniforms(at, *now.uniforms);
        return;
    }
    // Whatever the record holds down would otherwise never be let go.
    input.keys = now.keys;
    input.mouse.down = now.mouse.down;
    if (now.mouse != last.mouse) input.mouse = now.mouse;
    input.uniforms = now.uniforms;
    // Nothing is left out of its text as usual, since the mouse will have moved on.
    const FrameInput nowhere{.mouse = {.at = {-1, -1}}};
    const bool cutsRecord = hasInputAfter(at);
    const std::string whole = cutsRecord ? textOfRecording(recording(true), nowhere) : "";
    const std::uint32_t revision = history_->revision();
    history_->setInput(at, input);
    if (history_->revision() == revision) return;
    furthest_ = frame;
    if (!cutsRecord) return;
    // The first always stays, since it is the longest.
    if (replaced_.size() == kMostReplacedKept) replaced_.erase(replaced_.begin() + 1);
    replaced_.push_back({at, std::make_shared<std::string>(whole)});
}

void Simulation::settle(const FigureState& before, FigureState& next) const {
    const bool goesOn = history_ && next.input == input_;
    const int last = goesOn && history_->halt() ? history_->halt()->frame : kMaxFrames;
    const int wanted = next.host.timing().number;
    const int frame = std::clamp(wanted, goesOn ? firstFrame() : 0, last);
    if (wanted > last) next.playing = false;
    // The date follows the time, unless the command has set both.
    const bool keepsDate = goesOn && next.host.date == before.host.date;
    const double dated = keepsDate ? before.host.time : next.host.time;
    next.host.setTime(frame / kFramesPerSecond);
    if (next.host.date[0] != 0) next.host.date[3] += next.host.time - dated;

    // Playing on from the record's end, there is nothing to recall.
    if (!goesOn || frame == target_ ||
        (frame == target_ + 1 && frame > history_->record().lastChange())) {
        return;
    }
    recallUniforms(*cast_->passes, history_->record().at(frame), next);
}

bool Simulation::advance(Deadline deadline) {
    if (!history_) return false;
    history_->awaitsAudits();
    if (cast_->passes->hasBuffers() && target_ > 0) recording_.size = cast_->size();
    const bool there = playhead_->advanceTo(target_, deadline);
    auditing_ = history_->awaitsAudits();
    if (!there || !arrived()) return false;
    const int changed =
        history_->firstChangeSince(std::exchange(shownRevision_, history_->revision()));
    if (shown_ && shown_->frame == target_ && changed > target_) return false;
    shown_ = {target_, playhead_->before(), playhead_->buffersFor(SIZE_MAX)};
    furthest_ = std::max(furthest_, target_);
    return true;
}

std::optional<int> Simulation::shownFrame() const {
    return shown_ ? std::optional(shown_->frame) : std::nullopt;
}

Inputs Simulation::inputsOf(std::size_t pass, const Shader& shader, Inputs still, int face) const {
    const Buffers buffers = buffersReadBy(pass, shown_->before, shown_->after);
    return history_->inputsAt(shader, std::move(still), shown_->frame, face, buffers,
                              cast_->uniforms);
}

int Simulation::runningFrame() const {
    if (!playhead_) return 0;
    const int start = history_->startFor(target_);
    const int running = playhead_->frame().value_or(start);
    return running > target_ ? start : std::max(running, start);
}

float Simulation::progress() const {
    if (!playhead_ || arrived()) return 1;
    const int from = std::min(playhead_->departure(), runningFrame());
    const float within = playhead_->frame() == runningFrame() ? playhead_->progress() : 0;
    return (static_cast<float>(runningFrame() - from) + within) /
           static_cast<float>(target_ - from + 1);
}

bool Simulation::isYoung() const {
    return history_ && furthestFrame() < kYoungFrames && firstFrame() == 0 && !cameWithSize_ &&
           history_->record().lastChange() == 0;
}

Recording Simulation::recording(bool notesEdit) const {
    Recording stored{history_ ? history_->record() : recording_.record};
    if (cast_ && cast_->passes->hasBuffers()) stored.size = cast_->size();
    if (notesEdit) stored.edited = firstFrame();
    return stored;
}

std::string Simulation::recordingText(bool notesEdit) const {
    return textOfRecording(recording(notesEdit), physical_);
}

std::uint32_t Simulation::revision() const {
    return pastRevisions_ + (history_ ? history_->revision() : 0);
}

int Simulation::firstChangeSince(std::uint32_t revision) const {
    if (!history_ || revision < pastRevisions_) return -1;
    return history_->firstChangeSince(revision - pastRevisions_);
}

std::optional<RunOutput> Simulation::writerOf(const Place& reader, const Inputs& inputs,
                                              std::uint32_t texture,
                                              const WeightedTexel& texel) const {
    const std::string_view name = inputs.liveImageOf(texture);
    const std::optional<int> rank = rankOfPass(name);
    if (!rank || !inputs.textures[texture].image) return {};
    const std::vector<TextureLevel>& levels = inputs.textures[texture].image->levels;
    const auto middle = [](int at, int side, int wholeSide) {
        return (2 * at + 1) * wholeSide / (2 * side);
    };
    const int height = levels[texel.level].height;
    const int row = inputs.textures[texture].upsideDown() ? height - 1 - texel.y : texel.y;
    const bool ranEarlier =
        name != kBackbufferPass && *rank < rankOfPass(reader.pass).value_or(INT32_MAX);
    return RunOutput{{std::string(name),
                      ranEarlier ? reader.frame : reader.frame - 1,
                      texel.layer,
                      {middle(texel.x, levels[texel.level].width, levels[0].width),
                       middle(row, height, levels[0].height)}}};
}

std::unique_ptr<PastReader> Simulation::open() const { return makePastReader(cast_, history_); }

}  // namespace deferred
}  // namespace fragscope
