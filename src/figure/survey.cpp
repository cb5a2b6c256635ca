#include "figure/survey.h"

#include <algorithm>
#include <utility>

#include "inspect/hazards.h"
#include "inspect/slope.h"

namespace fragscope {
namespace {

/// A slope map is made in bands, each with two rows to spare on either side for its differences.
constexpr int kBandRows = 32;
constexpr int kBandMargin = 2;
/// A survey younger than this is finished before the next one starts, or a drag would show none.
constexpr double kSurveyPatienceSeconds = 0.5;

bool asksTheSame(const SurveyRequest& a, const SurveyRequest& b) {
    return a.tool == b.tool && a.shader == b.shader && a.value == b.value &&
           a.position == b.position;
}

ColorMap slopeMapFor(const SurveyRequest& request) {
    return {MapKind::Slope, 1, {0, 2}, request.pixelRatio};
}

}  // namespace

void Survey::request(SurveyRequest request) {
    if (request == newest_) return;
    if (!asksTheSame(request, newest_)) *this = {};
    newest_ = std::move(request);
    next_ = newest_.tool != Tool::None;
}

float Survey::progress() const {
    if (!job_) return next_ ? 0.0F : 1.0F;
    if (working_.request.tool != Tool::Slope) return job_->progress();
    return static_cast<float>(bandRow_) / static_cast<float>(working_.request.inputs.height);
}

Rect Survey::slopeBand() const {
    const Inputs& inputs = working_.request.inputs;
    const int bottom = std::max(bandRow_ - kBandMargin, 0);
    return {0, bottom, inputs.width,
            std::min(bandRow_ + kBandRows + kBandMargin, inputs.height) - bottom};
}

void Survey::start(Evaluator& evaluator) {
    next_ = false;
    startedAt_ = steadySeconds();
    working_ = {newest_};
    drawn_ = false;
    example_ = {};
    described_ = 0;
    bandRow_ = 0;
    bandValues_.reset();
    const Inputs& inputs = newest_.inputs;
    if (newest_.tool == Tool::Plot) {
        job_ = evaluator.startFrame(inputs, {Rect{0, newest_.row, inputs.width, 1}, newest_.value});
    } else if (newest_.tool == Tool::Slope) {
        working_.overlay = {inputs.width, inputs.height, {}};
        slopes_ = {};
        job_ = evaluator.startFrame(inputs, {slopeBand(), newest_.value});
    } else {
        job_ = evaluator.startFrame(inputs, {.scan = true, .stopWhenExhausted = true});
    }
}

bool Survey::advance(Evaluator& evaluator, const Outline& outline, bool animating,
                     Deadline deadline) {
    if (next_ && (!job_ || (!animating && steadySeconds() > startedAt_ + kSurveyPatienceSeconds)))
        start(evaluator);
    if (!job_) return false;
    if (!drawn_) {
        const Tool tool = working_.request.tool;
        while (!job_->advance(kFuelPerSlice) || (tool == Tool::Slope && !takeSlopeJob(evaluator))) {
            if (deadline.passed()) return false;
        }
        drawn_ = true;
        if (tool == Tool::Plot)
            working_.plot = plotOfRow(job_->raster(), working_.request.components);
        if (tool == Tool::Problems || tool == Tool::Cost) takeScan(outline);
    }
    if (!describeProblems(evaluator, outline, deadline)) return false;
    if (working_.request.tool == Tool::Problems) paintProblems(working_);
    result_ = std::exchange(working_, {});
    job_.reset();
    return true;
}

bool Survey::tint(std::optional<SiteId> problem) {
    if (std::exchange(tinted_, problem) == problem || !result_ || result_->problems.empty())
        return false;
    paintProblems(*result_);
    return true;
}

void Survey::paintProblems(SurveyResult& result) const {
    const bool anyGrave = !std::ranges::all_of(result.problems, isMild, &FrameProblem::kind);
    std::vector<SiteId> sites;
    for (const FrameProblem& problem : result.problems) {
        // Mild ones are often everywhere, and would hide the rest.
        if (!anyGrave || !isMild(problem.kind)) sites.push_back(problem.site);
    }
    if (tinted_ && std::ranges::count(result.problems, *tinted_, &FrameProblem::site) > 0)
        sites = {*tinted_};
    result.overlay = tintProblems(result.scan, result.request.inputs.frame(), sites);
}

bool Survey::describeProblems(Evaluator& evaluator, const Outline& outline, Deadline deadline) {
    std::vector<FrameProblem>& problems = working_.problems;
    while (described_ < problems.size()) {
        if (!example_.busy())
            example_.request(evaluator, working_.request.inputs, problems[described_].example);
        if (!example_.advance(deadline)) return false;
        describeProblem(outline, example_.latest()->trace, problems[described_++]);
        if (deadline.passed()) return false;
    }
    example_ = {};
    rankProblems(problems);
    return true;
}

bool Survey::takeSlopeJob(Evaluator& evaluator) {
    const SurveyRequest& request = working_.request;
    if (request.position && !bandValues_) {
        bandValues_ = std::move(job_->raster());
        job_ = evaluator.startFrame(request.inputs, {slopeBand(), request.position});
        return false;
    }
    const Raster slopes = bandValues_ ? slopeRaster(*bandValues_, &job_->raster())
                                      : slopeRaster(job_->raster(), nullptr);
    bandValues_.reset();
    const Image band = paint(slopeMapFor(request), slopes);
    const int end = std::min(bandRow_ + kBandRows, request.inputs.height);
    const auto rowAt = [&](int y) {
        return band.rgba.begin() + 4 * static_cast<std::ptrdiff_t>(slopes.indexOf({0, y}));
    };
    working_.overlay.rgba.insert(working_.overlay.rgba.end(), rowAt(bandRow_), rowAt(end));
    slopes_.add(spreadOf(slopes, 1));
    bandRow_ = end;
    if (end == request.inputs.height) {
        working_.legend = legendOf(slopeMapFor(request), slopes_, "grey is a true distance");
        return true;
    }
    job_ = evaluator.startFrame(request.inputs, {slopeBand(), request.value});
    return false;
}

void Survey::takeScan(const Outline& outline) {
    const Scan& scan = job_->scan();
    const Rect rect = job_->raster().rect;
    working_.exhausted = job_->stoppedAt().has_value();
    if (working_.request.tool == Tool::Problems) {
        working_.problems = problemsOf(outline, scan, rect);
        working_.scan = std::move(job_->scan());
        return;
    }
    working_.costs = lineCosts(outline, scan);
    working_.mostOperations = std::ranges::max(scan.operationsByPixel);
    for (const LineCost& cost : working_.costs) working_.meanOperations += cost.operations;
    const Raster raster = costRaster(scan, rect);
    ColorMap map{MapKind::Heat, 1, {}, working_.request.pixelRatio};
    const Spread spread = spreadOf(raster, 1);
    map.range = {0, fitRange(map, raster, spread).high};
    working_.overlay = paint(map, raster);
    working_.legend = legendOf(map, spread, "operations");
}

}  // namespace fragscope
