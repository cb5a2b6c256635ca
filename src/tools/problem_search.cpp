#include "tools/problem_search.h"

namespace fragscope {

bool ProblemSearch::scan(const Outline& outline, ScanJob& job, Deadline deadline) {
    if (job.finished()) return true;
    std::optional<Scan> scan = job.advance(deadline);
    if (!scan) return false;
    for (FrameProblem& problem : problemsOf(outline, *scan, inputs_.frame()))
        problems_.push_back(std::move(problem));
    scans_.at(static_cast<std::size_t>(outline.program().stage)) = std::move(*scan);
    return true;
}

bool ProblemSearch::advance(const Outline& outline, Evaluator& evaluator, Deadline deadline) {
    if (!scan(outline, scanning_, deadline)) return false;
    if (outline.vertex() && !stoppedAt()) {
        if (!scanningVertices_)
            scanningVertices_.emplace(evaluator, inputs_, ScanJob::Wants::Hazards, nullptr,
                                      Stage::Vertex);
        if (!scan(*outline.vertex(), *scanningVertices_, deadline)) return false;
    }
    while (described_ < problems_.size()) {
        FrameProblem& problem = problems_[described_];
        const bool isOfPixel = problem.stage == Stage::Fragment || problem.pixelCount > 0;
        if (!example_) {
            example_ = isOfPixel ? evaluator.startProbe(inputs_, problem.example)
                                 : evaluator.startVertexProbe(inputs_, problem.vertex);
        }
        if (!advanceUntil(*example_, deadline)) return false;
        describeProblem(isOfPixel || !outline.vertex() ? outline : *outline.vertex(),
                        std::exchange(example_, nullptr)->take(), problem);
        ++described_;
        if (deadline.passed()) return false;
    }
    rankProblems(problems_);
    return true;
}

Image ProblemSearch::tint(std::span<const FrameProblem> problems) const {
    Image image{inputs_.width, inputs_.height,
                std::vector<std::uint8_t>(std::size_t{4} * inputs_.width * inputs_.height)};
    for (const Stage stage : {Stage::Fragment, Stage::Vertex}) {
        std::vector<SiteId> sites;
        for (const FrameProblem& problem : problems) {
            if (problem.stage == stage) sites.push_back(problem.site);
        }
        tintProblems(scans_.at(static_cast<std::size_t>(stage)), sites, image);
    }
    return image;
}

}  // namespace fragscope
