#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "tools/tool.h"

namespace fragscope {
inline namespace deferred {

/// All that an answer about many pixels depends on.
struct SurveyRequest {
    Inputs inputs;
    std::optional<Selector> value{};
    std::optional<Selector> position{};
    int row = 0;
    float pixelRatio = 1;

    bool operator==(const SurveyRequest&) const = default;
};

/// For an answer that is a picture, whose hatching and contours are whole pixels wide.
[[nodiscard]] inline SurveyRequest requestForPicture(const Situation& now) {
    return {.inputs = now.inputs,
            .pixelRatio = static_cast<float>(std::max(1.0, std::round(now.pixelRatio)))};
}

[[nodiscard]] inline Selector selectorOfSubject(const Situation& now) {
    Selector selector = now.outline.selectorFor(*now.asked.subject, now.pins);
    selector.firstScalar = now.asked.scalar.value_or(0);
    return selector;
}

/// A tool that runs many pixels on the CPU. It answers its newest request a slice at a time, and
/// the last answer stays meanwhile. A Job is made from a Situation and a SurveyRequest, and has
///     bool advance(const Situation&, Deadline)   which returns whether it has finished
///     float progress() const
template <typename Job>
class SurveyTool : public Tool {
public:
    void follow(const Situation& now) override {
        std::optional<SurveyRequest> request = wanted(now);
        if (request == newest_) return;
        if (!request || !newest_ || request->value != newest_->value ||
            request->position != newest_->position) {
            // The last answer would be taken for this other value's.
            working_.reset();
            finished_.reset();
        }
        newest_ = std::move(request);
        waiting_ = newest_.has_value();
    }

    void survey(const Situation& now, Deadline deadline) final {
        // While the clock runs no request interrupts another, or none would ever finish.
        if (waiting_ && (!working_ || (!now.animating && patience_.passed()))) {
            working_.emplace(now, *newest_);
            patience_ = Deadline::after(kPatienceSeconds);
            waiting_ = false;
        }
        if (working_ && working_->advance(now, deadline))
            finished_ = std::exchange(working_, std::nullopt);
    }

    [[nodiscard]] std::optional<float> progress() const final {
        if (working_) return working_->progress();
        return waiting_ ? std::optional(0.0F) : std::nullopt;
    }

protected:
    /// None while there is nothing to run.
    [[nodiscard]] virtual std::optional<SurveyRequest> wanted(const Situation& now) const = 0;
    /// The last Job that finished.
    [[nodiscard]] const Job* result() const { return finished_ ? &*finished_ : nullptr; }
    [[nodiscard]] Job* result() { return finished_ ? &*finished_ : nullptr; }

private:
    /// A Job younger than this is finished before the next one starts, or a drag would show none.
    static constexpr double kPatienceSeconds = 0.5;

    std::optional<SurveyRequest> newest_;
    bool waiting_ = false;
    Deadline patience_;
    std::optional<Job> working_;
    std::optional<Job> finished_;
};

/// Runs every pixel for its hazards and costs, as the first part of a Job.
class ScanJob {
public:
    enum class Wants : std::uint8_t { Costs, Hazards };

    ScanJob(Evaluator& evaluator, const Inputs& inputs, Wants wants, Crew* crew,
            std::optional<Stage> stage = {})
        : job_(evaluator.startFrame(inputs, {.scan = true,
                                             .stopWhenExhausted = true,
                                             .skipsTrials = wants == Wants::Costs,
                                             .stage = stage,
                                             .crew = crew})) {}

    /// Gives the Scan once, when it is complete.
    [[nodiscard]] std::optional<Scan> advance(Deadline deadline) {
        if (!advanceUntil(*job_, deadline)) return {};
        stoppedAt_ = job_->stoppedAt();
        return std::move(std::exchange(job_, nullptr)->scan());
    }

    [[nodiscard]] bool finished() const { return !job_; }
    [[nodiscard]] float progress() const { return job_ ? job_->progress() : 1; }
    /// The pixel that never finished, if the scan gave up at one.
    [[nodiscard]] std::optional<Pixel> stoppedAt() const { return stoppedAt_; }
    /// For the end of a ToolView's text. Usually empty.
    [[nodiscard]] const char* caveat() const {
        return stoppedAt_
                   ? " The scan stopped at a pixel that never finished, so the answer is partial."
                   : "";
    }

private:
    std::unique_ptr<FrameJob> job_;
    std::optional<Pixel> stoppedAt_;
};

}  // namespace deferred
}  // namespace fragscope
