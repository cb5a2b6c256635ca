#include "figure/inspector.h"

#include <algorithm>
#include <cmath>

#include "inspect/gpu_run.h"

namespace fragscope {
namespace {

/// A longer trace takes milliseconds to walk, and waits for the pointer to rest.
constexpr std::size_t kLongTraceEvents = 30'000;
constexpr double kLongTraceRestSeconds = 0.15;
/// Of each frame. The reader is waiting for it, even when drawing has used up the frame's time.
constexpr double kLeastSurveySeconds = 0.010;

bool checksField(Tool tool) { return tool == Tool::Distance || tool == Tool::Slope; }

bool isAboutOneMoment(Tool tool) {
    return tool == Tool::Problems || tool == Tool::Cost || tool == Tool::Slope || tool == Tool::Gpu;
}

}  // namespace

void Inspector::open(const ToolChoice& choice) {
    FigureState state = figure_.state();
    // These paint over the picture.
    if (choice.tool != state.tool.tool && (choice.tool == Tool::Cost || choice.tool == Tool::Slope))
        state.chosen.reset();
    state.tool = choice;
    figure_.setState(std::move(state));
}

void Inspector::notice() {
    const bool newQuestion = figure_.shader() != shader_ || figure_.state().tool != asked_;
    if (newQuestion) {
        const ToolChoice& now = figure_.state().tool;
        const bool stopsClock =
            now.followGpu || (now.tool != asked_.tool && isAboutOneMoment(now.tool));
        if (stopsClock && figure_.hasClock()) figure_.setPlaying(false);
        shader_ = figure_.shader();
        roles_ = asked_ = figure_.state().tool;
        partners_.clear();
        subjects_.clear();
    }
    if (!newQuestion && figure_.revisions().values == valuesSeen_) return;
    valuesSeen_ = figure_.revisions().values;
    changedAt_ = steadySeconds();
    findings_ = {.pending = figure_.probed() != nullptr};
    awaitingNeighbours_ = false;
}

void Inspector::follow(Deadline deadline) {
    gpu_.follow(figure_);
    followGpu();
    notice();
    if (findings_.pending && !awaitingNeighbours_ &&
        (figure_.probed()->trace.events.size() < kLongTraceEvents ||
         steadySeconds() > changedAt_ + kLongTraceRestSeconds)) {
        findAtPixel();
    }
    if (awaitingNeighbours_) checkFieldWhenProbed(deadline);
    requestSurvey();
    if (survey_.tint(roles_.problem)) ++surveyRevision_;
}

bool Inspector::update(Deadline deadline) {
    if (!figure_.shader()) return false;
    const bool asking = gpu_.update(figure_, figure_.state().tool.tool == Tool::Gpu);
    follow(deadline);
    const Deadline surveyEnd{
        std::max(deadline.seconds, Deadline::after(kLeastSurveySeconds).seconds)};
    const bool animating = figure_.state().playing && figure_.hasClock();
    if (survey_.advance(figure_.evaluator(), *figure_.outline(), animating, surveyEnd))
        ++surveyRevision_;
    return asking || findings_.pending || survey_.busy();
}

void Inspector::followGpu() {
    const GpuCheck::Answer* answer = gpu_.answer();
    const bool wanted =
        figure_.state().tool.followGpu && answer && !answer->earlierTime && !figure_.stale();
    if (wanted == figure_.hasStandIn()) return;
    figure_.standIn(wanted ? std::optional(traceOfGpu(*figure_.outline(), figure_.probed()->trace,
                                                      answer->trace))
                           : std::nullopt);
}

void Inspector::findAtPixel() {
    const Outline& outline = *figure_.outline();
    const auto& [trace, inputs] = *figure_.probed();
    // The Figure's own occurrences may be of the GPU's run, which knows no hazards.
    findings_ = {figure_.hasStandIn()
                     ? hazardMarks(Occurrences(outline, trace, figure_.state().pins))
                     : hazardMarks(*figure_.occurrences())};
    if (roles_.tool == Tool::Why) {
        const EventId event =
            roles_.subject ? figure_.occurrences()->eventOf(*roles_.subject) : kNoEvent;
        if (!roles_.subject) findings_.why = whyOutput(Dataflow(outline, trace), roles_.scalar);
        if (event != kNoEvent) {
            findings_.why = whyValue(Dataflow(outline, trace), event, roles_.scalar,
                                     scalarsAskedOf(outline, roles_));
        }
    } else if (roles_.tool == Tool::Ray) {
        chooseRay(*figure_.occurrences());
        if (!roles_.subject || !roles_.partner) return;
        findings_.march = marchOf(
            *figure_.occurrences(),
            {*roles_.subject, roles_.scalar.value_or(0), outline.site(*roles_.partner).variable});
    } else if (checksField(roles_.tool)) {
        for (std::size_t i = 0; i < neighbours_.size(); ++i) {
            const Pixel pixel{trace.pixel.x + kSlopeOffsets.at(i + 1).x,
                              trace.pixel.y + kSlopeOffsets.at(i + 1).y};
            neighbours_.at(i) = {};
            if (!inputs.frame().holds(pixel)) continue;
            neighbours_.at(i).request(figure_.evaluator(), inputs, pixel);
        }
        findings_.pending = awaitingNeighbours_ = true;
    }
}

void Inspector::checkFieldWhenProbed(Deadline deadline) {
    NeighbourTraces traces{&figure_.probed()->trace};
    for (std::size_t i = 0; i < neighbours_.size(); ++i) {
        Prober& prober = neighbours_.at(i);
        if (prober.busy() && !prober.advance(deadline)) return;
        if (prober.latest()) traces.at(i + 1) = &prober.latest()->trace;
    }
    const Outline& outline = *figure_.outline();
    const std::vector<Pin>& pins = figure_.state().pins;
    // The guess is made once, at the first pixel that reaches the distance, so that it holds still.
    if (partners_.empty() && figure_.occurrences()->eventOf(*roles_.subject) != kNoEvent) {
        partners_ = positionCandidates(outline, traces, *roles_.subject, pins);
        partners_.push_back(kNoSite);
        if (!roles_.partner) roles_.partner = partners_.front();
    }
    if (roles_.partner) {
        findings_.field = checkField(
            outline, traces, {*roles_.subject, roles_.scalar.value_or(0), *roles_.partner}, pins);
    }
    findings_.pending = awaitingNeighbours_ = false;
    neighbours_ = {};
}

void Inspector::chooseRay(const Occurrences& occurrences) {
    const Outline& outline = occurrences.outline();
    const ControlFlow& flow = outline.flow();
    const auto ran = [&](SiteId site) { return occurrences.trace().runsBySite[site] > 0; };
    const Variable* travel = nullptr;
    if (!roles_.subject || !roles_.partner) {
        // The camera's ray is marched before any shadow's.
        FrameId earliest = UINT32_MAX;
        for (const RayRoles& guess : guessRays(outline)) {
            const FrameId frame = occurrences.lastIterationOf(flow.loopAround(guess.distance));
            if (frame == 0 || frame >= earliest ||
                asked_.subject.value_or(guess.distance) != guess.distance)
                continue;
            earliest = frame;
            roles_.subject = guess.distance;
            roles_.scalar = guess.scalar;
            travel = guess.travel;
        }
    }

    subjects_.clear();
    partners_.clear();
    for (const Outline::Entry& entry : outline.entries()) {
        if (entry.site == kNoSite || !entry.variable || !ran(entry.site)) continue;
        if (canBeSubject(Tool::Ray, outline, entry.site)) subjects_.push_back(entry.site);
        if (!roles_.subject || flow.loopAround(entry.site) != flow.loopAround(*roles_.subject) ||
            !canBePartner(Tool::Ray, outline, entry.site) || entry.site == roles_.subject) {
            continue;
        }
        partners_.push_back(entry.site);
        if (entry.variable == travel) roles_.partner = entry.site;
    }
}

void Inspector::requestSurvey() {
    const Tool tool = roles_.tool;
    const bool surveys = tool == Tool::Problems || tool == Tool::Cost || tool == Tool::Plot ||
                         (tool == Tool::Slope && roles_.partner);
    if (!surveys) return survey_.request({});

    const Outline& outline = *figure_.outline();
    const Viewport& viewport = figure_.viewport();
    SurveyRequest request{tool, shader_, figure_.inputs()};
    if (roles_.subject) {
        request.value = outline.selectorFor(*roles_.subject, figure_.state().pins);
        request.value->firstScalar = roles_.scalar.value_or(0);
    }
    if (roles_.partner.value_or(kNoSite) != kNoSite) {
        request.position = outline.selectorFor(*roles_.partner, figure_.state().pins);
    }
    if (tool == Tool::Plot) {
        request.row = figure_.pixel().y;
        request.components = static_cast<int>(std::min(scalarsAskedOf(outline, roles_), 4U));
    } else {
        const double stageWidth = viewport.size.x / figure_.state().lens.zoom;
        request.pixelRatio =
            static_cast<float>(std::max(1.0, std::round(viewport.frame.x / stageWidth)));
    }
    survey_.request(std::move(request));
}

const Image* Inspector::overlay() const {
    const SurveyResult* result = survey_.result();
    if (!result || result->overlay.rgba.empty() || (figure_.state().chosen && result->legend))
        return nullptr;
    return &result->overlay;
}

}  // namespace fragscope
