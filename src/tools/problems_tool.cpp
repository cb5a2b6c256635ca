// Every hazard in the frame, and the pixels that have it.

#include <algorithm>

#include "inspect/format.h"
#include "tools/panel_parts.h"
#include "tools/survey.h"

namespace fragscope {
namespace {

/// Scans the frame, then traces a pixel of each problem for its values.
class ProblemSearch {
public:
    ProblemSearch(const Situation& now, const SurveyRequest& request)
        : inputs_(request.inputs), scanning_(now, inputs_) {}

    bool advance(const Situation& now, Deadline deadline) {
        if (!scanning_.finished()) {
            std::optional<Scan> scan = scanning_.advance(deadline);
            if (!scan) return false;
            scan_ = std::move(*scan);
            problems_ = problemsOf(now.outline, scan_, inputs_.frame());
        }
        while (described_ < problems_.size()) {
            if (!example_.busy())
                example_.request(now.evaluator, inputs_, problems_[described_].example);
            if (!example_.advance(deadline)) return false;
            describeProblem(now.outline, example_.latest()->trace, problems_[described_++]);
            if (deadline.passed()) return false;
        }
        example_ = {};
        rankProblems(problems_);
        tint(now.asked.item);
        return true;
    }

    /// Tints one problem's pixels, or with none the gravest ones'. It needs no new scan.
    void tint(std::optional<SiteId> chosen) {
        if (overlay_ && chosen == tinted_) return;
        tinted_ = chosen;
        const bool anyGrave = !std::ranges::all_of(problems_, isMild, &FrameProblem::kind);
        std::vector<SiteId> sites;
        for (const FrameProblem& problem : problems_) {
            // Mild ones are often everywhere, and would hide the rest.
            if (!anyGrave || !isMild(problem.kind)) sites.push_back(problem.site);
        }
        if (chosen && std::ranges::count(problems_, *chosen, &FrameProblem::site) > 0)
            sites = {*chosen};
        overlay_ = std::make_shared<Overlay>(Overlay{tintProblems(scan_, inputs_.frame(), sites)});
    }

    [[nodiscard]] float progress() const { return scanning_.progress(); }
    [[nodiscard]] const char* caveat() const { return scanning_.caveat(); }
    [[nodiscard]] double pixels() const { return 1.0 * inputs_.width * inputs_.height; }
    [[nodiscard]] const std::vector<FrameProblem>& problems() const { return problems_; }
    [[nodiscard]] const std::shared_ptr<const Overlay>& overlay() const { return overlay_; }

private:
    Inputs inputs_;
    ScanJob scanning_;
    Scan scan_;
    std::vector<FrameProblem> problems_;
    Prober example_;
    std::size_t described_ = 0;
    std::optional<SiteId> tinted_;
    std::shared_ptr<const Overlay> overlay_;
};

class ProblemsTool final : public SurveyTool<ProblemSearch> {
public:
    void follow(const Situation& now) override {
        SurveyTool::follow(now);
        if (result()) result()->tint(now.asked.item);
    }

    [[nodiscard]] ToolView view(const Situation& now, const Findings& findings) const override {
        if (!result()) return {"Problems", "Running every pixel…"};
        const std::vector<FrameProblem>& problems = result()->problems();
        const std::optional<SiteId> chosen = now.asked.item;
        ToolView view{
            "Problems",
            problems.empty()
                ? "No pixel makes a NaN or an infinity, or does what GLSL leaves undefined."
                : "The tinted pixels have one. Choose a problem to see its pixels alone."};
        // With one chosen, it is that one which the tint and the pin are about.
        const std::vector<HazardNote>& hazards = findings.hazards;
        auto here = std::ranges::find(hazards, chosen.value_or(kNoSite), &HazardNote::site);
        if (here == hazards.end()) here = hazards.begin();
        if (here != hazards.end()) {
            view.text =
                "At this pixel, " + now.outline.describe(here->line) + ": " + here->message + ".";
        }
        view.text += result()->caveat();
        for (const FrameProblem& problem : problems) {
            view.items.push_back({lineHeading(now.outline, problem.line) + ": " + problem.message +
                                      (problem.reachesOutput ? "" : ", unused there") + " · " +
                                      countOf(problem.pixelCount, "pixel") + ", " +
                                      percentOf(problem.pixelCount, result()->pixels()),
                                  {.tool = now.asked.tool, .item = problem.site},
                                  problem.example,
                                  problem.line,
                                  chosen == problem.site});
        }
        if (chosen && problems.size() > 1) view.actions.push_back({"Tint all", {now.asked.tool}});
        return view;
    }

    [[nodiscard]] std::shared_ptr<const Overlay> overlay() const override {
        return result() ? result()->overlay() : nullptr;
    }

private:
    [[nodiscard]] std::optional<SurveyRequest> wanted(const Situation& now) const override {
        return SurveyRequest{now.inputs};
    }
};

constexpr std::string_view kProblemsHint =
    "Look at every pixel for NaNs, infinities and undefined behaviour";

}  // namespace

extern const ToolKind kProblemsTool{
    .name = "problems",
    .label = "Problems",
    .rank = 20,
    .inBar = {"Find problems", kProblemsHint},
    .inTabs = {"Problems", kProblemsHint},
    .stopsClock = true,
    .open = makeTool<ProblemsTool>,
};

}  // namespace fragscope
