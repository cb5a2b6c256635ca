#pragma once

#include <vector>

#include "tools/survey.h"

namespace fragscope {

/// Scans a frame, and then the vertex stage behind it. Then it traces a pixel or a vertex of each
/// problem for its values.
class ProblemSearch {
public:
    ProblemSearch(Evaluator& evaluator, const Inputs& inputs, Crew* crew = nullptr)
        : inputs_(inputs), scanning_(evaluator, inputs, ScanJob::Wants::Hazards, crew) {}

    /// Returns whether it has finished.
    bool advance(const Outline& outline, Evaluator& evaluator, Deadline deadline);
    [[nodiscard]] float progress() const { return scanning_.progress(); }

    /// These are for once it has finished. The problems are ranked.
    [[nodiscard]] const std::vector<FrameProblem>& problems() const { return problems_; }
    /// Clear, but for a tint where a pixel has one of these.
    [[nodiscard]] Image tint(std::span<const FrameProblem> problems) const;
    [[nodiscard]] std::optional<Pixel> stoppedAt() const { return scanning_.stoppedAt(); }
    [[nodiscard]] const char* caveat() const { return scanning_.caveat(); }

private:
    bool scan(const Outline& outline, ScanJob& job, Deadline deadline);

    Inputs inputs_;
    ScanJob scanning_;
    std::optional<ScanJob> scanningVertices_;
    std::array<Scan, 2> scans_;  // By Stage.
    std::vector<FrameProblem> problems_;
    std::unique_ptr<ProbeJob> example_;
    std::size_t described_ = 0;
};

}  // namespace fragscope
