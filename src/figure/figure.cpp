#include "figure/figure.h"

#include <algorithm>
#include <utility>

#include "figure/captured_frame.h"
#include "figure/draw_commands.h"
#include "figure/edits.h"
#include "figure/frame_commands.h"
#include "figure/picture_choice.h"
#include "figure/sampler_needs.h"
#include "figure/trail.h"
#include "languages/check_passes.h"
#include "program/limits.h"

namespace fragscope {
namespace {

/// Of each frame. The reader is waiting for it, even when drawing has used up the frame's time.
constexpr double kLeastSurveySeconds = 0.010;

/// While buffers play on the GPU, a probe has to wait for it, and so is made only this often.
constexpr double kPlayingProbeSeconds = 0.25;

/// Whether going from one question to the next asks about a single moment.
bool stopsClock(const ToolChoice& before, const ToolChoice& after) {
    return after.tool && after.tool != before.tool && after.tool->stopsClock;
}

bool isPlain(const CheckedPass& pass) { return pass.checked.shader && !pass.checked.mayNeedHost; }

bool isWgslPass(const CheckedPass& pass) { return pass.checked.language == Language::Wgsl; }

}  // namespace

std::optional<Postponed> Figure::load(Bundle bundle) {
    Sources sources = bundle.sources;
    sources.skipsHosts = sources.heldBack = heldBack_;
    sources.skipsWgsl = lacksWgsl_;
    CheckedPasses checked = checkPasses(std::move(sources));
    const bool needsWgsl = lacksWgsl_ && std::ranges::any_of(checked, isWgslPass);
    if (needsWgsl || (heldBack_ && (!std::ranges::all_of(checked, isPlain) || namesSites(state_))))
        return Postponed{mergePasses(checked, checked.size() - 1).missingFiles, needsWgsl};
    const std::shared_ptr<const GoodPasses> before = compilation_.passes();
    const Capture* shown = captured() ? captured()->capture() : nullptr;
    // A tool may hold the captured frame, which this replaces.
    if (shown) inspector_.dropTool();
    compilation_.load(std::move(bundle), std::move(checked));
    if (shown == (captured() ? captured()->capture() : nullptr)) {
        followText(before);
    } else {
        enter(startingState());
    }
    return std::nullopt;
}

void Figure::followText(const std::shared_ptr<const GoodPasses>& before) {
    if (broken()) return derive();
    governor_.restart(state_.pinnedFrame || (simulation_ && passes()->hasBuffers()));
    if (!before) return enter(startingState());
    const GoodPass& shown = before->named(state_.pass);
    FigureState next = stateAfterEdit(*before, *passes(), state_);
    if (!heldBack_ && passes()->find(shown.name) == &passes()->named(next.pass))
        moveWatches(shown.shader(), *shader(), next.watches, watchHistory_);
    // A first buffer would otherwise have to run all the frames that the clock has counted.
    if (passes()->hasBuffers() && !before->hasBuffers()) Restart{}.change(next, *this);
    enter(std::move(next));
}

bool Figure::hasPass(const std::string& name) const {
    return std::ranges::count(checkedPasses(), name, &CheckedPass::name) > 0 ||
           (passes() && passes()->find(name));
}

void Figure::setAttribute(const std::string& name, const std::string* text) {
    if (text) {
        attributes_[name] = *text;
    } else {
        attributes_.erase(name);
    }
    FigureState next = state_;
    static_cast<void>(applySetting(passes(), name, text, next));  // `attributeProblems` tells.
    enter(std::move(next));
}

FigureState Figure::startingState() const {
    FigureState state;
    clock_.setDate(state.host);
    static_cast<void>(applySettings(passesFor(attributes_), attributes_, state));
    if (captured()) startCaptured(attributes_, state);
    return state;
}

const GoodPasses* Figure::passesFor(const Settings& settings) const {
    return captured() ? passesOfDraw(*this, settings) : passes();
}

std::optional<glm::ivec2> Figure::fixedSize() const {
    if (captured()) return captured()->frameOf(state_.draw);
    return fixedSizeOf(passes() ? &passes()->image().shader() : nullptr, state_);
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
    const ShaderHost* host =
        keepsHostShape_ && good() ? passes()->image().shader().fragment->host : nullptr;
    if (!host || host->wrapper->aspect == 0 || fixedSize()) return {};
    return host->wrapper->aspect;
}

void Figure::setGpu(Gpu* gpu) {
    run_.forgetGpu();
    companions_.reset();
    if (simulation_) {
        // A tool may hold the old frames, which it can no longer run.
        inspector_.dropTool();
        simulation_->setGpu(gpu);
    }
    painter_.setGpu(gpu);
    derive();
}

void Figure::holdBack(bool held, bool lacksWgsl) {
    heldBack_ = held;
    lacksWgsl_ = lacksWgsl;
    derive();
}

void Figure::insistOnFullResolution() {
    governor_.insist();
    const bool held = std::exchange(state_.pinnedFrame, std::nullopt).has_value();
    if (good() && passes()->hasBuffers()) Restart{}.change(state_, *this);
    derive();
    if (held) state_.pinnedFrame = frame_;
}

void Figure::enter(FigureState next) {
    settleTool(*this, next);
    if (simulation_) simulation_->settle(state_, next);
    const bool stops = stopsClock(state_.tool, next.tool);
    state_ = std::move(next);
    derive();
    if (stops && hasClock()) apply(SetPlaying{false});
}

void Figure::derive() {
    state_.draw = captured() ? captured()->resolve(state_.draw) : DrawChoice();
    compilation_.show(state_.pass, state_.draw);
    if (!heldBack_) compilation_.examineMeshes();
    deriveFrame();
    if (compilation_.revision() == 0) return;

    deriveListing();
    counters_.readouts.changed(state_.readouts, state_.controls);
    if (good()) {
        deriveInputs();
        aimRuns();
    }
    deriveFromRun();
}

void Figure::deriveListing() {
    ListingOptions options = state_.listing;
    if (!showsAuthorsPass()) options.lines.clear();
    if (counters_.listing.changed(compilation_.revision(), options, folding_.revision())) {
        listing_ = checked().files.empty() ? Listing()
                                           : makeListing(checked().files[0], checked().language,
                                                         broken() ? nullptr : outline(), options);
        if (captured() && !broken()) folding_.apply(*outline(), options, listing_);
    }
}

void Figure::deriveFrame() {
    Gpu* gpu = painter_.gpu();
    const bool simulates = good() && needsSimulation(*passes(), state_);
    const auto needsMore = [&](const GoodPass& pass) {
        return simulates || showsVertices() || needsDeferredTextures(pass.shader(), state_);
    };
    waitsForDeferred_ = heldBack_ && good() && std::ranges::any_of(*passes(), needsMore);
    if (simulation_ && !simulates) inspector_.dropTool();
    if (!simulates || heldBack_) {
        simulation_.reset();
    } else if (!simulation_) {
        simulation_ = std::make_unique<Simulation>(Machines{gpu, painter_.crew()});
        simulation_->settle(FigureState(state_), state_);
    }

    const std::optional<glm::ivec2> fixed = fixedSize();
    const int longestSide = std::min(kMaxFrameSide, gpu ? gpu->maxSide() : INT32_MAX);
    frame_ =
        state_.pinnedFrame.value_or(frameForStage(stage_, coarseness(), longestSide, hostAspect()));
    if (simulation_) frame_ = simulation_->frameFor(*passes(), state_, frame_);
    frame_ = fixed.value_or(frame_);
    const glm::ivec2 size = good() ? passes()->named(state_.pass).sizeIn(frame_) : frame_;
    viewport_ = placeFrame(stage_, size, fixed || !hasShapeOf(size, stage_), state_.lens);
    viewport_.pointsFromTop = good() && passes()->image().shader().pointsFromTop;
}

void Figure::deriveInputs() {
    fed_.clear();
    for (const GoodPass& pass : *passes()) fed_.push_back(stillInputsOf(*pass.good, pass));
    if (simulation_) simulation_->follow({compilation_.passes(), fed_}, state_);
    for (std::size_t i = 0; i < fed_.size(); ++i)
        feedHostInputs((*passes())[i].shader(), state_.host, fed_[i], state_.uniforms);

    const std::size_t shown = passes()->indexOf(state_.pass);
    hasFrame_ = simulation_ ? simulation_->shownFrame().has_value() : !waitsForDeferred_;
    inputs_ = simulation_ && hasFrame_ ? inputsOf(*good(), shown) : fed_[shown];
    inputs_.corner = cornerIn(state_, inputs_);
    if (counters_.uniforms.changed(compilation_.goodRevision(), state_.uniforms, state_.controls,
                                   fed_[shown].textures, fed_[shown].liveReads,
                                   state_.draw.number)) {
        controls_ = makeControls(*passes(), fed_, state_.controls);
    }
}

Inputs Figure::stillInputsOf(const GoodShader& good, const GoodPass& pass) const {
    if (waitsForDeferred_) return good.defaults;
    Inputs inputs = stillInputsFor(good, state_, images(), meshes(), pass.sizeIn(frame_));
    if (const Gpu* gpu = painter_.gpu()) inputs.driver = gpu->traits();
    return inputs;
}

Inputs Figure::inputsOf(const GoodShader& good, std::size_t pass) const {
    Inputs inputs = stillInputsOf(good, (*passes())[pass]);
    const int face = (*passes())[pass].name == kCubePass ? state_.face : 0;
    if (simulation_) return simulation_->inputsOf(pass, *good.shader, std::move(inputs), face);
    feedHostInputs(*good.shader, state_.host, inputs, state_.uniforms);
    return inputs;
}

Inputs Figure::inputsOf(const GoodShader& other) const {
    Inputs inputs = inputsOf(other, passes()->indexOf(state_.pass));
    inputs.corner = inputs_.corner;
    return inputs;
}

void Figure::aimRuns() {
    if (!hasFrame_) {
        run_.clear();
        return companions_.reset();
    }
    const bool rests = passes()->hasBuffers() && painter_.gpu() && animating() &&
                       run_.isAimedAt(*good(), pixel()) && !nextProbe_.passed() &&
                       (companions_ ? companions_->watches().size() : 0) == state_.watches.size();
    if (rests) return;
    nextProbe_ = Deadline::after(kPlayingProbeSeconds);
    const double time = simulation_ ? inputs_.frameNumber / kFramesPerSecond : state_.host.time;
    run_.aim({sharedGood(), inputs_, pixel(), time, animating()});
    deriveCompanions();
}

void Figure::deriveCompanions() {
    if (heldBack_ || (state_.watches.empty() && state_.comparing == Comparison::None))
        return companions_.reset();
    if (!companions_) companions_ = std::make_unique<Companions>(painter_.gpu());
    companions_->follow({sharedGood(), state_, *this, inputs_, pixel(), animating()},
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
        if (captured() && folding_.follow(situation(), state_.pinned)) deriveListing();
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
    const bool readsOnlyLines =
        !state_.pinned && !state_.tool.tool && !companions_ && !captured() &&
        !(state_.chosen && outline()->site(state_.chosen->site).kind == SiteKind::Expression);
    run_.advance(deadline, allowsBrief_ && readsOnlyLines);
    if (companions_) companions_->advanceValues(deadline);
    deriveFromRun();
}

void Figure::advanceFrames(Deadline deadline) {
    if (!simulation_) return;
    const bool wasWaiting = awaitsFrame();
    bufferStopwatch_.lap(wasWaiting && simulation_->progress() > 0);
    const bool arrives = simulation_->advance(deadline);
    // Settling it takes the state back from a frame that cannot be reached.
    const bool isStuck = awaitsFrame() && simulation_->history()->halt();
    if (arrives || isStuck) enter(state_);
    if (awaitsFrame())
        observePace({false, bufferStopwatch_.seconds(), simulation_->progress(), animating()});
}

bool Figure::update(double seconds, Deadline deadline) {
    if (!good()) return false;
    // Time waits for both the picture and the probe, so that they show the same moment.
    const bool held =
        painter_.drawing() || run_.working() || awaitsFrame() || !hasFrame_ || pictureWaits();
    const double passed = simulation_ ? clock_.takeFrame(seconds, animating(), held)
                                      : clock_.take(seconds, animating(), held);
    if (passed > 0) {
        bufferStopwatch_.reset();
        apply(Tick{passed, clock_});
    }
    advanceFrames(deadline);
    if (!hasFrame_) return simulation_ && simulation_->busy();
    advanceValues(deadline);
    if (painter_.hasScreen() && !pictureWaits()) draw(deadline);
    if (state_.host.mouseJustPressed && !painter_.drawing()) apply(EndMousePress{});
    if (!hasFrame_) return true;

    // The rest never delays the values or the picture.
    const GpuCheck::Circumstances now{.gpu = painter_.gpu(),
                                      .asked = state_.tool.tool && state_.tool.tool->asksGpu,
                                      .drawing = painter_.drawing() || awaitsFrame(),
                                      .drawsCoarsely = coarseness() > 1,
                                      .cpuDraws = !painter_.gpuFailure().empty()};
    bool asking = !heldBack_ && run_.askGpu(now, deadline);
    if (companions_) asking = companions_->advance(now, showsGpuRun(), deadline) || asking;
    deriveFromRun();
    inspector_.examine(situation(), deadline);
    countValues();
    inspector_.survey(situation(),
                      {std::max(deadline.seconds, Deadline::after(kLeastSurveySeconds).seconds)});
    if (state_.tool.leads && !heldBack_ && !awaitsRun()) followLead(*this, asking);
    return animating() || awaitsRun() || painter_.busy() || asking || inspector_.busy() ||
           (simulation_ && simulation_->busy());
}

void Figure::updateValues(Deadline deadline, bool drawsNothing) {
    if (!good()) return;
    if (!drawsNothing) advanceFrames(deadline);
    advanceValues(deadline);
    inspector_.examine(situation(), deadline);
    countValues();
}

void Figure::draw(Deadline deadline) {
    const LiveWatch* watch = shownWatch();
    const double ratio = framePixelsPerPoint();
    const GoodPass& image = passes()->image();
    const GoodShader* drawn = watch ? watch->compiled().shader().get() : good();
    PictureRequest request = watch ? watch->picture(state_, ratio)
                                   : pictureOf(shader(), *outline(), inputs_, state_, ratio);
    if (state_.keepsImage && !request.mapped() && viewport_.frame == frame_) {
        drawn = image.good.get();
        request = {drawn->shader, inputsOf(*drawn, passes()->size() - 1)};
    } else if (showsVertices() && !request.selector) {
        // The result is the same on both tabs, and need not be drawn again.
        drawn = image.good.get();
        request.shader = drawn->shader;
    }
    painter_.request(std::move(request));
    const bool wasDrawing = painter_.drawing();
    painter_.advance(drawn->evaluator, deadline);
    if (!wasDrawing) return;
    observePace({!painter_.drawing(), bufferStopwatch_.seconds() + painter_.seconds(),
                 painter_.progress(), animating()});
}

void Figure::observePace(const DrawingPace& pace) {
    const bool keepsSize = passes()->hasBuffers() && !simulation_->isYoung();
    if (fixedSize() || state_.pinned || state_.pinnedFrame || keepsSize) return;
    const int before = coarseness();
    governor_.observe(pace);
    if (coarseness() == before) return;
    bufferStopwatch_.reset();
    if (passes()->hasBuffers()) return apply(RestartAtNewSize{});
    apply(ScaleMouse{static_cast<float>(before) / static_cast<float>(coarseness())});
}

bool Figure::awaitsFrame() const {
    return simulation_ && simulation_->history() && !simulation_->arrived();
}

bool Figure::pictureWaits() const {
    return waitsForDeferred_ ||
           (heldBack_ && good() && (state_.chosen || state_.channel || inputs_.half));
}

float Figure::progress() const {
    constexpr float kAlmostAll = 0.99F;
    if (pictureWaits()) return 0;
    if (awaitsFrame()) return std::min(simulation_->progress(), kAlmostAll);
    return hasFrame_ ? painter_.progress() : 1;
}

bool Figure::hasClock() const {
    return simulation_ || readsClock(passes()) ||
           (good() && hasRunningAnimation(*shader(), inputs_));
}

bool Figure::showsAuthorsPass() const {
    const auto attribute = attributes_.find("pass");
    if (attribute == attributes_.end()) return state_.pass.empty();
    return attribute->second.starts_with(state_.pass.empty() ? kImagePass : state_.pass);
}

const Uniform* Figure::uniformNamed(std::string_view name) const {
    const GoodPass* owner = passes() ? passes()->ownerOf(name) : nullptr;
    return owner ? findSettable(owner->shader(), name) : nullptr;
}

std::vector<double> Figure::valuesOf(const Uniform& uniform) const {
    const GoodPass* owner = passes()->ownerOf(uniform.name);
    return uniformValues(*findSettable(owner->shader(), uniform.name),
                         fed_[owner - passes()->data()]);
}

glm::dvec3 Figure::vectorOf(const Uniform& uniform) const {
    std::vector<double> values = valuesOf(uniform);
    values.resize(3);  // Another pass may declare the name with another type.
    return {values[0], values[1], values[2]};
}

glm::dvec3 Figure::view() const {
    const Uniform* uniform = viewUniformOf(passes());
    return uniform ? vectorOf(*uniform) : glm::dvec3(0, 0, 1);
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
            .probed = hasWholeRun() ? probed() : nullptr,
            .occurrences = hasWholeRun() ? occurrences() : nullptr,
            .stale = stale(),
            .awaitsWholeRun = probed() && !hasWholeRun(),
            .shaderRevision = compilation_.goodRevision(),
            .runRevision = run_.revision(),
            .broken = broken(),
            .animating = animating(),
            .pixelRatio = framePixelsPerPoint(),
            .second = companions_ ? companions_->second() : Situation::Second(),
            .chosen = state_.chosen ? state_.chosen->site : kNoSite,
            .place = {passes()->named(state_.pass).name,
                      simulation_ ? inputs_.frameNumber : state_.host.timing().number, inputs_.face,
                      pixel(), showsVertices() ? inputs_.corner : 0, state_.draw},
            .past = captured()  ? static_cast<const Past*>(captured())
                    : hasFrame_ ? simulation_.get()
                                : nullptr,
            .settingsRevision = counters_.uniforms.revision(),
            .cameFrom = state_.trail.empty() ? std::nullopt : state_.trail.back().place,
            .canGoBack = !state_.trail.empty(),
            .heldBack = heldBack_,
            .crew = painter_.crew()};
}

}  // namespace fragscope
