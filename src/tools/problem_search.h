#pragma once

#include <vector>

#include "tools/survey.h"

namespace fragscope {

/// Scans a frame, then traces a pixel of each problem for its values.
class ProblemSearch {
public:
    ProblemSearch(Evaluator& evaluator, const Inputs& inputs)
        : inputs_(inputs), scanning_(evaluator, inputs, ScanJob::Wants::Hazards) {}

    /// Returns whether it has finished.
    bool advance(const Outline& outline, Evaluator& evaluator, Deadline deadline);
    [[nodiscard]] float progress() const { return scanning_.progress(); }

    /// These are for once it has finished. The problems are ranked.
    [[nodiscard]] const std::vector<FrameProblem>& problems() const { return problems_; }
    [[nodiscard]] const Scan& scan() const { return scan_; }
    [[nodiscard]] std::optional<Pixel> stoppedAt() const { return scanning_.stoppedAt(); }
    [[nodiscard]] const char* caveat() const { return scanning_.caveat(); }

private:
    Inputs inputs_;
    ScanJob scanning_;
    Scan scan_;
    std::vector<FrameProblem> problems_;
    Prober example_;
    std::size_t described_ = 0;
};

}  // namespace fragscope
