#include "figure/figure.h"

#include <algorithm>
#include <utility>

#include "figure/edits.h"
#include "figure/picture_choice.h"
#include "figure/trail.h"
#include "program/limits.h"

namespace fragscope {
namespace {

/// Of each frame. The reader is waiting for it, even when drawing has used up the frame's time.
constexpr double kLeastSurveySeconds = 0.010;

/// Whether going from one question to the next asks about a single moment.
bool stopsClock(const ToolChoice& before, const ToolChoice& after) {
    return after.tool && after.tool != before.tool && after.tool->stopsClock;
}

}  // namespace

void Figure::load(Bundle bundle) {
    const std::shared_ptr<const GoodShader> before = compilation_.good();
    compilation_.load(std::move(bundle));
    if (broken()) return derive();
    governor_.restart(state_.pinnedFrame.has_value());
    FigureState next =
        before ? stateAfterEdit(before->outline, *outline(), state_) : startingState();
    if (before && !heldBack_) moveWatches(*before->shader, *shader(), next.watches, watchHistory_);
    enter(std::move(next));
}

void Figure::setAttribute(const std::string& name, const std::string* text) {
    if (text) {
        attributes_[name] = *text;
    } else {
        attributes_.erase(name);
    }
    FigureState next = state_;
    static_cast<void>(applySetting(outline(), name, text, next));  // `attributeProblems` tells.
    enter(std::move(next));
}

FigureState Figure::startingState() const {
    FigureState state;
    clock_.setDate(state.host);
    static_cast<void>(applySettings(outline(), attributes_, state));
    return state;
}

void Figure::resize(const StageSize& stage) {
    if (stage == stage_ || !(stage.size.x > 0 && stage.size.y > 0 && stage.pixelRatio > 0)) return;
    stage_ = stage;
    derive();
}

void Figure::keepHostShape(bool keeps) {
    keepsHostShape_ = keeps;
    derive();
}

std::optional<double> Figure::hostAspect() const {
    const ShaderHost* host = keepsHostShape_ && good() ? outline()->program().host : nullptr;
    if (!host || host->wrapper->aspect == 0 || fixedSize()) return {};
    return host->wrapper->aspect;
}

void Figure::setGpu(Gpu* gpu) {
    run_.forgetGpu();
    companions_.reset();
    painter_.setGpu(gpu);
    derive();
}

void Figure::holdBack(bool held) {
    heldBack_ = held;
    derive();
}

void Figure::insistOnFullResolution() {
    governor_.insist();
    const bool held = std::exchange(state_.pinnedFrame, std::nullopt).has_value();
    derive();
    if (held) state_.pinnedFrame = viewport_.frame;
}

void Figure::enter(FigureState next) {
    settleTool(*this, next);
    const bool stops = stopsClock(state_.tool, next.tool);
    state_ = std::move(next);
    derive();
    if (stops && hasClock()) apply(SetPlaying{false});
}

void Figure::derive() {
    const Gpu* gpu = painter_.gpu();
    const std::optional<glm::ivec2> fixed = fixedSize();
    const int longestSide = std::min(kMaxFrameSide, gpu ? gpu->maxSide() : INT32_MAX);
    const glm::ivec2 frame = fixed.value_or(state_.pinnedFrame.value_or(
        frameForStage(stage_, coarseness(), longestSide, hostAspect())));
    viewport_ = placeFrame(stage_, frame, fixed || !hasShapeOf(frame, stage_), state_.lens);
    if (compilation_.revision() == 0) return;

    if (counters_.listing.changed(compilation_.revision(), state_.listing)) {
        listing_ =
            checked().files.empty()
                ? Listing()
                : makeListing(checked().files[0], broken() ? nullptr : outline(), state_.listing);
    }
    counters_.readouts.changed(state_.readouts, state_.controls);
    if (const GoodShader* now = good()) {
        inputs_ = inputsFor(*now->shader, now->defaults, state_, compilation_.images(), frame);
        if (gpu) inputs_.driver = gpu->traits();
        if (counters_.uniforms.changed(compilation_.goodRevision(), state_.uniforms,
                                       state_.controls, inputs_.textures)) {
            controls_ = makeControls(*now->shader, inputs_, state_.controls);
        }
        run_.aim({sharedGood(), inputs_, pixel(), state_.host.time, animating()});
        deriveCompanions();
    }
    deriveFromRun();
}

void Figure::deriveCompanions() {
    if (heldBack_ || (state_.watches.empty() && state_.comparing == Comparison::None))
        return companions_.reset();
    if (!companions_) companions_ = std::make_unique<Companions>(painter_.gpu());
    companions_->follow(
        {sharedGood(), state_, compilation_.images(), inputs_, pixel(), animating()},
        viewport_.pixelFromPosition(state_.against));
}

void Figure::deriveFromRun() {
    if (good()) {
        const ToolChoice& asked = state_.tool;
        const bool keepsCpus = asked.showsCpu || (asked.tool && asked.tool->needsCpuRun);
        run_.pick(state_.pins,
                  !keepsCpus && (!companions_ || companions_->allowGpus(gpuOpinion())));
        if (companions_) companions_->pick(showsGpuRun());
        inspector_.follow(situation());
    }
    countValues();
}

void Figure::countValues() {
    const Situation::Second second = companions_ ? companions_->second() : Situation::Second();
    counters_.values.changed(
        {run_.revision(), inspector_.listedRevision(), second.shaderRevision, second.runRevision,
         counters_.listing.revision(), counters_.readouts.revision()},
        state_.pinned);
}

void Figure::advanceValues(Deadline deadline) {
    run_.advance(deadline);
    if (companions_) companions_->advanceValues(deadline);
    deriveFromRun();
}

bool Figure::update(double seconds, Deadline deadline) {
    if (!good()) return false;
    // Time waits for both the picture and the probe, so that they show the same moment.
    const double passed = clock_.take(seconds, animating(), painter_.drawing() || run_.working());
    if (passed > 0) apply(Tick{passed, clock_});
    advanceValues(deadline);
    if (painter_.hasScreen()) draw(deadline);
    if (state_.host.mouseJustPressed && !painter_.drawing()) apply(EndMousePress{});

    // The rest never delays the values or the picture.
    const GpuCheck::Circumstances now{.gpu = painter_.gpu(),
                                      .asked = state_.tool.tool && state_.tool.tool->asksGpu,
                                      .drawing = painter_.drawing(),
                                      .drawsCoarsely = coarseness() > 1,
                                      .cpuDraws = !painter_.gpuFailure().empty()};
    bool asking = run_.askGpu(now, deadline);
    if (companions_) asking = companions_->advance(now, showsGpuRun(), deadline) || asking;
    deriveFromRun();
    inspector_.examine(situation(), deadline);
    countValues();
    inspector_.survey(situation(),
                      {std::max(deadline.seconds, Deadline::after(kLeastSurveySeconds).seconds)});
    return animating() || stale() || painter_.busy() || asking || inspector_.busy();
}

void Figure::updateValues(Deadline deadline) {
    if (!good()) return;
    advanceValues(deadline);
    inspector_.examine(situation(), deadline);
    countValues();
}

void Figure::draw(Deadline deadline) {
    const LiveWatch* watch = shownWatch();
    const double ratio = framePixelsPerPoint();
    painter_.request(watch ? watch->picture(state_, ratio)
                           : pictureOf(shader(), *outline(), inputs_, state_, ratio));
    const bool wasDrawing = painter_.drawing();
    painter_.advance(watch ? watch->compiled().shader()->evaluator : evaluator(), deadline);
    if (!wasDrawing || fixedSize() || state_.pinned || state_.pinnedFrame) return;
    const int before = coarseness();
    governor_.observe({!painter_.drawing(), painter_.seconds(), painter_.progress(), animating()});
    if (coarseness() != before)
        apply(ScaleMouse{static_cast<float>(before) / static_cast<float>(coarseness())});
}

double Figure::framePixelsPerPoint() const {
    return viewport_.frame.x / (viewport_.size.x / state_.lens.zoom);
}

std::vector<Pin> Figure::pinsToListed(SiteId site) const {
    const EventId event = listed() ? listed()->eventOf(site) : kNoEvent;
    if (event == kNoEvent || event == occurrences()->eventOf(site)) return state_.pins;
    return occurrences()->fewestPinsTo(event);
}

const LiveWatch* Figure::shownWatch() const {
    if (state_.chosen || state_.shownWatch.value_or(SIZE_MAX) >= watches().size()) return nullptr;
    const LiveWatch& watch = *watches()[*state_.shownWatch];
    return watch.compiled().shader() ? &watch : nullptr;
}

Revisions Figure::revisions() const {
    return {compilation_.revision(), counters_.listing.revision(), counters_.uniforms.revision(),
            counters_.readouts.revision(), counters_.values.revision()};
}

Situation Figure::situation() const {
    return {.outline = *outline(),
            .evaluator = evaluator(),
            .inputs = inputs_,
            .pixel = pixel(),
            .pins = state_.pins,
            .asked = state_.tool,
            .gpu = gpuOpinion(),
            .probed = probed(),
            .occurrences = occurrences(),
            .stale = stale(),
            .shaderRevision = compilation_.goodRevision(),
            .runRevision = run_.revision(),
            .broken = broken(),
            .animating = animating(),
            .pixelRatio = framePixelsPerPoint(),
            .second = companions_ ? companions_->second() : Situation::Second(),
            .chosen = state_.chosen ? state_.chosen->site : kNoSite,
            .canGoBack = !state_.trail.empty(),
            .heldBack = heldBack_};
}

}  // namespace fragscope
