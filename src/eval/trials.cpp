#include "eval/trials.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "eval/blame.h"
#include "eval/jobs.h"
#include "program/builtins.h"

namespace fragscope::eval {
namespace {

/// The kinds that are worth a trial, from the last to be tried to the first.
std::vector<HazardKind> trialsFor(const Shader& shader, const Inputs& inputs) {
    const bool hasLevels = std::ranges::any_of(inputs.textures, [](const Texture& texture) {
        return texture.image && texture.sampling.filter == Filter::Mipmap;
    });
    bool leaps = false;
    bool differentiates = false;
    for (const Expr& expr : shader.fragment->exprs) {
        if (!expr.overload) continue;
        const std::uint16_t traits = expr.overload->traits;
        leaps |= behaviorOf(expr).leaps;
        differentiates |=
            (traits & kReadsQuad) != 0 && ((traits & kReadsTexture) == 0 || hasLevels);
    }
    std::vector<HazardKind> kinds;
    if (shader.hasHalves()) kinds.push_back(HazardKind::HalfPrecision);
    if (leaps && differentiates) kinds.push_back(HazardKind::DerivativeJump);
    return kinds;
}

/// Finds the run of the finding's site at which two traces are furthest apart. It looks only as far
/// as they take the same path, since after that the nth run of one is not that of the other.
void compareRuns(const Program& program, const Trace& usual, const Trace& tried,
                 TrialFinding& finding) {
    const Type& type = program.sites[finding.site].type;
    double widest = 0;
    std::uint32_t run = 0;
    for (EventId event = 0; event < std::min(usual.cut, tried.cut); ++event) {
        if (usual.events[event].site != tried.events[event].site) return;
        if (usual.events[event].site != finding.site) continue;
        std::span<const Word> one = usual.valueOf(event);
        std::span<const Word> other = tried.valueOf(event);
        const Trace::Read* read =
            finding.kind == HazardKind::DerivativeJump ? usual.readAt(event) : nullptr;
        std::array<Word, 2> levels{};
        if (read) {
            levels = {wordOf(read->level), wordOf(tried.readAt(event)->level)};
            one = std::span(levels).first(1);
            other = std::span(levels).last(1);
        }
        for (std::uint32_t scalar = 0; scalar < one.size(); ++scalar) {
            const double a = numberOf(type.baseAt(scalar), one[scalar]);
            const double b = numberOf(type.baseAt(scalar), other[scalar]);
            const double gap = std::isnan(a) != std::isnan(b) ? INFINITY : std::abs(a - b);
            if (!(gap > widest)) continue;
            widest = gap;
            finding.run = run;
            finding.values = {scalar, one[scalar], other[scalar]};
        }
        ++run;
    }
}

class TriedProbeJob final : public ProbeJob {
public:
    TriedProbeJob(std::unique_ptr<ProbeJob> job, std::shared_ptr<Compiled> compiled, Inputs inputs,
                  std::vector<HazardKind> kinds)
        : job_(std::move(job)),
          compiled_(std::move(compiled)),
          inputs_(std::move(inputs)),
          kinds_(std::move(kinds)) {}

    bool advance(std::int64_t fuel) override {
        while (!kinds_.empty()) {
            if (!step(fuel) && fuel != kUnlimitedFuel) return false;
        }
        return true;
    }

    [[nodiscard]] Trace take() override { return std::move(*trace_); }

private:
    /// Returns whether it came to the end of a part of the work.
    bool step(std::int64_t fuel) {
        if (job_ && !job_->advance(fuel)) return false;
        const std::unique_ptr<ProbeJob> done = std::move(job_);
        if (!trace_) trace_ = done->take();
        if (!search_) {
            Raster drawn({trace_->pixel.x, trace_->pixel.y, 1, 1});
            drawn.values[0] = trace_->color;
            if (trace_->covered)
                drawn.flags[0] = kCovered | (trace_->exhausted   ? kExhausted
                                             : trace_->discarded ? kDiscarded
                                                                 : 0);
            search_.emplace(compiled_, inputs_, kinds_.back(), drawn, drawn.rect);
            return true;
        }
        if (done) {
            conclude(done->take());
            return true;
        }
        if (!search_->advance(fuel)) return false;
        const std::vector<BlameSearch::Blame>& blames = search_->blames();
        if (blames.empty() || (blames[0].tried.flags & kExhausted) != 0) {
            conclude({});
        } else {
            // Only a trace of the trial can say what the values were.
            job_ =
                makeProbeJob(compiled_->stagesFor(
                                 trialVariant(kinds_.back(), Watch::Everything, inputs_), inputs_),
                             inputs_, trace_->pixel);
        }
        return true;
    }

    void conclude(const Trace& other) {
        const HazardKind kind = kinds_.back();
        const bool isTrial = kind == HazardKind::HalfPrecision && inputs_.half;
        for (const BlameSearch::Blame& blame : search_->blames()) {
            TrialFinding finding{kind, blame.site};
            finding.colorShift = gapOnScreen(blame.usual.color, blame.tried.color);
            finding.changedFlags = blame.usual.flags ^ blame.tried.flags;
            compareRuns(*compiled_->shader().fragment, isTrial ? other : *trace_,
                        isTrial ? *trace_ : other, finding);
            trace_->attach(finding);
        }
        search_.reset();
        kinds_.pop_back();
    }

    std::unique_ptr<ProbeJob> job_;  // The pixel's own run, and later a trial's.
    std::shared_ptr<Compiled> compiled_;
    Inputs inputs_;
    std::vector<HazardKind> kinds_;
    std::optional<Trace> trace_;
    std::optional<BlameSearch> search_;
};

class TriedReplayJob final : public ProbeJob {
public:
    TriedReplayJob(std::unique_ptr<ProbeJob> replay, std::unique_ptr<ProbeJob> tried)
        : replay_(std::move(replay)), tried_(std::move(tried)) {}

    bool advance(std::int64_t fuel) override {
        return replay_->advance(fuel) && tried_->advance(fuel);
    }

    [[nodiscard]] Trace take() override {
        Trace trace = replay_->take();
        const Trace own = tried_->take();
        for (const TrialFinding& finding : own.findings) trace.attach(finding);
        return trace;
    }

private:
    std::unique_ptr<ProbeJob> replay_;
    std::unique_ptr<ProbeJob> tried_;
};

inline namespace deferred {

class TriedScanJob final : public FrameJob {
public:
    TriedScanJob(std::unique_ptr<FrameJob> job, std::shared_ptr<Compiled> compiled, Inputs inputs,
                 std::vector<HazardKind> kinds)
        : job_(std::move(job)),
          compiled_(std::move(compiled)),
          inputs_(std::move(inputs)),
          kinds_(std::move(kinds)),
          rect_(job_->raster().rect),
          rowsToTry_(rect_.height * static_cast<int>(kinds_.size())) {}

    bool advance(std::int64_t fuel) override {
        if (!job_->advance(fuel)) return false;
        while (rowsTried_ < rowsToTry_) {
            step(fuel);
            if (fuel != kUnlimitedFuel) break;
        }
        return rowsTried_ >= rowsToTry_;
    }

    /// The trials take about as long as the scan.
    [[nodiscard]] float progress() const override {
        return (job_->progress() +
                static_cast<float>(rowsTried_) / static_cast<float>(std::max(rowsToTry_, 1))) /
               2;
    }
    [[nodiscard]] Raster& raster() override { return job_->raster(); }
    [[nodiscard]] Scan& scan() override { return job_->scan(); }
    [[nodiscard]] std::optional<Pixel> stoppedAt() const override {
        return job_->stoppedAt() ? job_->stoppedAt() : stoppedAt_;
    }

private:
    void step(std::int64_t fuel) {
        const HazardKind kind = kinds_[rowsTried_ / rect_.height];
        const int row = rowsTried_ % rect_.height;
        const Rect band{rect_.x, rect_.y + row, rect_.width,
                        std::min(kRowsPerTrial, rect_.height - row)};
        if (!search_) search_.emplace(compiled_, inputs_, kind, raster(), band);
        if (!search_->advance(fuel)) return;
        for (const BlameSearch::Blame& blame : search_->blames()) {
            sets_.note(scan(), sets_.indexOf(scan(), kind, blame.site), blame.pixel,
                       raster().indexOf(blame.pixel));
        }
        stoppedAt_ = search_->stoppedAt();
        rowsTried_ = stoppedAt_ ? rowsToTry_ : rowsTried_ + band.height;
        search_.reset();
    }

    std::unique_ptr<FrameJob> job_;
    std::shared_ptr<Compiled> compiled_;
    Inputs inputs_;
    std::vector<HazardKind> kinds_;
    Rect rect_;
    int rowsToTry_;  // Each counts once for each kind.
    int rowsTried_ = 0;
    std::optional<BlameSearch> search_;
    std::optional<Pixel> stoppedAt_;
    HazardSets sets_;
};

}  // namespace deferred

}  // namespace

std::unique_ptr<ProbeJob> withTrials(std::unique_ptr<ProbeJob> job,
                                     const std::shared_ptr<Compiled>& compiled,
                                     const Inputs& inputs) {
    std::vector<HazardKind> kinds = trialsFor(compiled->shader(), inputs);
    if (kinds.empty()) return job;
    return std::make_unique<TriedProbeJob>(std::move(job), compiled, inputs, std::move(kinds));
}

std::unique_ptr<ProbeJob> replayWithTrials(std::unique_ptr<ProbeJob> replay,
                                           const std::shared_ptr<Compiled>& compiled,
                                           const Inputs& inputs, Pixel pixel) {
    if (trialsFor(compiled->shader(), inputs).empty()) return replay;
    std::unique_ptr<ProbeJob> own = makeProbeJob(
        compiled->stagesFor(variantFor(Watch::Everything, inputs), inputs), inputs, pixel);
    return std::make_unique<TriedReplayJob>(std::move(replay),
                                            withTrials(std::move(own), compiled, inputs));
}

std::unique_ptr<FrameJob> withTrials(std::unique_ptr<FrameJob> job,
                                     const std::shared_ptr<Compiled>& compiled,
                                     const Inputs& inputs) {
    std::vector<HazardKind> kinds = trialsFor(compiled->shader(), inputs);
    if (kinds.empty()) return job;
    return std::make_unique<TriedScanJob>(std::move(job), compiled, inputs, std::move(kinds));
}

}  // namespace fragscope::eval
