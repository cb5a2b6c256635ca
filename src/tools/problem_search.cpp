#include "tools/problem_search.h"

namespace fragscope {

bool ProblemSearch::advance(const Outline& outline, Evaluator& evaluator, Deadline deadline) {
    if (!scanning_.finished()) {
        std::optional<Scan> scan = scanning_.advance(deadline);
        if (!scan) return false;
        scan_ = std::move(*scan);
        problems_ = problemsOf(outline, scan_, inputs_.frame());
    }
    while (described_ < problems_.size()) {
        if (!example_.busy()) example_.request(evaluator, inputs_, problems_[described_].example);
        if (!example_.advance(deadline)) return false;
        describeProblem(outline, example_.latest()->trace, problems_[described_++]);
        if (deadline.passed()) return false;
    }
    example_ = {};
    rankProblems(problems_);
    return true;
}

}  // namespace fragscope
