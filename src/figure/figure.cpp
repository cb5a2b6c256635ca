// How a Figure follows its state. Its commands are in commands.cpp.

#include "figure/figure.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "figure/edits.h"
#include "glsl/check.h"
#include "program/limits.h"

namespace fragscope {
namespace {

// A picture that takes longer than these is drawn again with fewer pixels.
constexpr double kSlowAnimationSeconds = 0.2;
constexpr int kSlowFramesAllowed = 3;
constexpr double kSlowFrameSeconds = 1.5;  // One such frame of an animation is enough.
constexpr double kSlowStillSeconds = 3;
constexpr int kMaxCoarseness = 32;
constexpr int kMostRefinements = 6;  // Or a shader on the border would change size for ever.

bool sameColoring(const FigureState& a, const FigureState& b) {
    if (a.chosen != b.chosen) return false;
    return !a.chosen || (a.pins == b.pins && a.grey == b.grey && a.lockedRange == b.lockedRange);
}

/// To within the rounding of both its sides.
bool hasShapeOf(glm::dvec2 frame, glm::dvec2 stage) {
    return std::abs(frame.x * stage.y - frame.y * stage.x) <= stage.x + stage.y;
}

}  // namespace

Figure::Figure(Screen* screen, Gpu* gpu, Calendar calendar)
    : calendar_(calendar), painter_(screen, gpu), hasScreen_(screen) {}

void Figure::load(Bundle bundle) {
    bundle_ = std::move(bundle);
    checked_ = check(bundle_.sources);
    ++revisions_.source;
    ++revisions_.values;
    if (checked_.shader) adopt(checked_.shader);
    refreshListing();
    refresh();
}

void Figure::adopt(std::shared_ptr<const Shader> shader) {
    occurrences_.reset();
    standIn_.reset();
    prober_ = {};
    const std::optional<Outline> before = std::move(outline_);
    shader_ = std::move(shader);
    outline_.emplace(shader_);
    evaluator_.emplace(shader_);
    defaults_ = defaultInputs(*shader_);
    if (!state_.pinnedFrame) coarseness_ = 1;
    slowFrames_ = refinements_ = 0;
    fullResolution_ = false;
    probeWanted_ = pictureWanted_ = true;
    controls_.clear();
    ++revisions_.uniforms;
    if (!before) {
        state_ = startingState();
        return;
    }

    if (state_.chosen) {
        const auto site = siteAfterEdit(*before, *outline_, state_.chosen->site);
        if (!site ||
            outline_->site(*site).type.scalarCount() <= state_.chosen->scalar.value_or(0)) {
            state_.chosen.reset();
        } else {
            state_.chosen->site = *site;
        }
    }
    state_.tool = toolAfterEdit(*before, *outline_, state_.tool);
    for (Pin& pin : state_.pins) {
        pin.site = siteAfterEdit(*before, *outline_, pin.site).value_or(kNoSite);
    }
    std::erase_if(state_.pins, [](const Pin& pin) { return pin.site == kNoSite; });
}

void Figure::resize(const StageSize& stage) {
    if (stage == stage_ || !(stage.size.x > 0 && stage.size.y > 0 && stage.pixelRatio > 0)) return;
    stage_ = stage;
    // Hatching and contours are measured in the stage's pixels.
    pictureWanted_ = pictureWanted_ || state_.chosen;
    refresh();
}

void Figure::setGpu(Gpu* gpu) {
    painter_.setGpu(gpu);
    pictureWanted_ = true;
    refresh();
}

void Figure::setState(FigureState state) {
    state_ = std::move(state);
    refresh();
}

Inputs Figure::inputsFromState() const {
    Inputs inputs = defaults_;
    inputs.width = viewport_.frame.x;
    inputs.height = viewport_.frame.y;
    if (painter_.gpu()) inputs.driver = painter_.gpu()->traits();
    for (const Uniform& uniform : shader_->uniforms) {
        if (uniform.type.base != Base::Sampler || uniform.type.sampler != SamplerKind()) continue;
        const TextureChoice choice = textureOf(uniform);
        const auto& images =
            bundle_.images.contains(choice.image) ? bundle_.images : builtinImages_;
        const auto image = images.find(choice.image);
        for (std::uint32_t i = 0; i < uniform.type.scalarCount(); ++i) {
            inputs.textures[inputs.uniforms[uniform.offset + i]] = {
                image == images.end() ? nullptr : image->second, choice.sampling};
        }
    }
    feedHostInputs(*shader_, state_.host, inputs);
    for (const auto& [name, values] : state_.uniforms) {
        // One that an edit has removed or retyped is kept, in case the edit is undone.
        static_cast<void>(fragscope::setUniform(*shader_, name, values, inputs));
    }
    return inputs;
}

void Figure::refresh() {
    const std::optional<glm::ivec2> fixed = fixedSize() ? fixedSize() : state_.pinnedFrame;
    glm::ivec2 frame = fixed.value_or(glm::ivec2());
    if (!fixed) {
        const int most =
            std::min(kMaxFrameSide, painter_.gpu() ? painter_.gpu()->maxSide() : INT32_MAX);
        glm::dvec2 pixels = stage_.size * stage_.pixelRatio / static_cast<double>(coarseness_);
        pixels /= std::max(1.0, std::max(pixels.x, pixels.y) / most);
        frame = {std::max(1L, std::lround(pixels.x)), std::max(1L, std::lround(pixels.y))};
    }
    // A frame that was made for a stage of this shape fills it, whatever its sides were rounded to.
    const bool fills = !fixedSize() && hasShapeOf(frame, stage_.size);
    viewport_ = placeFrame(stage_, frame, !fills, state_.lens);
    if (!shader_) return;

    for (const Uniform& uniform : shader_->uniforms) {
        if (uniform.type.base != Base::Sampler) continue;
        const std::string name = textureOf(uniform).image;
        if (!builtinImages_.contains(name)) builtinImages_[name] = builtinImage(name);
    }
    Inputs inputs = inputsFromState();
    if (state_.uniforms != refreshed_.uniforms || state_.controls != refreshed_.controls ||
        inputs.textures != inputs_.textures) {
        ++revisions_.uniforms;
    }
    if (inputs != inputs_) probeWanted_ = pictureWanted_ = true;
    inputs_ = std::move(inputs);
    controls_ = makeControls(*shader_, inputs_, state_.controls);

    if (pixel() != requestedPixel_) probeWanted_ = true;
    if (!sameColoring(state_, refreshed_)) pictureWanted_ = true;
    if (state_.listing != refreshed_.listing) refreshListing();
    if (state_.pins != refreshed_.pins && probed()) {
        occurrences_.emplace(*outline_, standIn_ ? *standIn_ : probed()->trace, state_.pins);
    }
    const bool readouts =
        state_.readouts != refreshed_.readouts || state_.controls != refreshed_.controls;
    if (readouts) ++revisions_.readouts;
    if (readouts || state_.pins != refreshed_.pins || state_.pinned != refreshed_.pinned) {
        ++revisions_.values;
    }
    refreshed_ = state_;
}

void Figure::refreshListing() {
    listing_ = checked_.files.empty()
                   ? Listing()
                   : makeListing(checked_.files[0], broken() ? nullptr : outline(), state_.listing);
    ++revisions_.listing;
    ++revisions_.values;
}

bool Figure::update(double seconds, Deadline deadline) {
    if (!shader_) return false;
    const bool animating = state_.playing && hasClock();
    // Time waits for both the picture and the probe, so that they show the same moment.
    pendingSeconds_ = animating ? pendingSeconds_ + seconds : 0;
    if (pendingSeconds_ > 0 && !painter_.drawing() && !prober_.busy()) {
        tick(std::exchange(pendingSeconds_, 0));
    }
    updateValues(deadline);
    if (hasScreen_) {
        if (std::exchange(pictureWanted_, false)) requestPicture();
        const bool drawing = painter_.drawing();
        painter_.advance(*evaluator_, deadline);
        if (drawing) keepUp(animating);
    }
    if (state_.host.mouseJustPressed && !painter_.drawing()) {
        state_.host.mouseJustPressed = false;
        refresh();
    }
    return animating || stale() || (hasScreen_ && (pictureWanted_ || painter_.busy()));
}

void Figure::updateValues(Deadline deadline) {
    if (!shader_) return;
    if (std::exchange(probeWanted_, false)) {
        requestedPixel_ = pixel();
        prober_.request(*evaluator_, inputs_, requestedPixel_);
    }
    if (!prober_.advance(deadline)) return;
    standIn(std::nullopt);
}

void Figure::standIn(std::optional<Trace> trace) {
    standIn_ = std::move(trace);
    occurrences_.emplace(*outline_, standIn_ ? *standIn_ : probed()->trace, state_.pins);
    ++revisions_.values;
}

void Figure::tick(double seconds) {
    state_.host.setTime(state_.host.time + seconds);
    if (calendar_) state_.host.date = calendar_();
    animateUniforms(*shader_, inputs_, seconds, state_);
    refresh();
}

void Figure::requestPicture() {
    PictureRequest request{shader_, inputs_};
    if (const auto& chosen = state_.chosen) {
        request.selector = outline_->selectorFor(chosen->site, state_.pins);
        request.selector->firstScalar = chosen->scalar.value_or(0);
        request.map = colorMapFor(*outline_, chosen->site, state_.grey, chosen->scalar);
        const double stageWidth = viewport_.size.x / state_.lens.zoom;
        request.map.pixelRatio = static_cast<float>(std::max(1.0, viewport_.frame.x / stageWidth));
        request.fitRange = !state_.lockedRange;
        if (state_.lockedRange) request.map.range = *state_.lockedRange;
    }
    painter_.request(std::move(request));
}

void Figure::keepUp(bool animating) {
    if (fullResolution_ || fixedSize() || state_.pinned) return;
    const double spent = painter_.seconds();
    const double progress = painter_.progress();
    int wanted = coarseness_;
    if (painter_.drawing()) {
        // A driver compiles during the first slices, so the drop is never sized from their pace.
        const double patience = animating ? kSlowFrameSeconds : kSlowStillSeconds;
        if (spent > patience && progress < 0.5) wanted *= progress < 0.05 ? 4 : 2;
    } else {
        slowFrames_ = animating && spent > kSlowAnimationSeconds ? slowFrames_ + 1 : 0;
        if (slowFrames_ >= kSlowFramesAllowed) wanted *= 2;
        // Four times the pixels would still take only half of what is allowed.
        const bool quick = 8 * spent < (animating ? kSlowAnimationSeconds : kSlowStillSeconds);
        if (quick && wanted > 1 && refinements_ < kMostRefinements) {
            wanted /= 2;
            ++refinements_;
        }
    }
    wanted = std::min(wanted, kMaxCoarseness);
    if (wanted == coarseness_) return;
    // The mouse is counted in pixels, and must stay at its place in the picture.
    const float scale = static_cast<float>(coarseness_) / static_cast<float>(wanted);
    for (std::array<float, 2>* point : {&state_.host.mouse, &state_.host.mouseStart}) {
        for (float& coordinate : *point) coordinate *= scale;
    }
    coarseness_ = wanted;
    slowFrames_ = 0;
    refresh();
}

}  // namespace fragscope
