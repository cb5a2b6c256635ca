// Every hazard in the frame, and the pixels that have it.

#include <algorithm>

#include "inspect/format.h"
#include "program/pass.h"
#include "tools/panel_parts.h"
#include "tools/problem_search.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// The frame's problems, and the tint that shows them.
class ProblemMap {
public:
    ProblemMap(const Situation& now, const SurveyRequest& request)
        : search_(now.evaluator, request.inputs, now.crew),
          frame_(request.inputs.frame()),
          stage_(now.outline.program().stage) {}

    bool advance(const Situation& now, Deadline deadline) {
        if (!search_.advance(now.outline, now.evaluator, deadline)) return false;
        tint(now.asked.item);
        return true;
    }

    /// Tints one problem's pixels, or with none the gravest ones'. It needs no new scan.
    void tint(std::optional<SiteId> chosen) {
        if (overlay_ && chosen == tinted_) return;
        tinted_ = chosen;
        const bool anyGrave = !std::ranges::all_of(problems(), isMild, &FrameProblem::kind);
        std::vector<FrameProblem> tinted;
        for (const FrameProblem& problem : problems()) {
            if (chosen == problem.site && problem.stage == stage_) {
                tinted = {problem};
                break;
            }
            // Mild ones are often everywhere, and would hide the rest.
            if (!anyGrave || !isMild(problem.kind)) tinted.push_back(problem);
        }
        overlay_ = std::make_shared<Overlay>(Overlay{search_.tint(tinted)});
    }

    [[nodiscard]] float progress() const { return search_.progress(); }
    [[nodiscard]] const char* caveat() const { return search_.caveat(); }
    [[nodiscard]] double pixels() const { return 1.0 * frame_.width * frame_.height; }
    [[nodiscard]] const std::vector<FrameProblem>& problems() const { return search_.problems(); }
    [[nodiscard]] const std::shared_ptr<const Overlay>& overlay() const { return overlay_; }

private:
    ProblemSearch search_;
    Rect frame_;
    Stage stage_;
    std::optional<SiteId> tinted_;
    std::shared_ptr<const Overlay> overlay_;
};

ToolOption optionForProblem(const Situation& now, const FrameProblem& problem, double pixels) {
    const bool isOwn = problem.stage == now.outline.program().stage;
    ToolOption option{lineHeading(now.outline, problem.line) + ": " + problem.message +
                          (problem.reachesOutput ? " · " : ", unused there · "),
                      {.tool = now.asked.tool}};
    if (problem.stage == Stage::Vertex) option.label += countOfVertices(problem.vertexCount) + ", ";
    if (problem.pixelCount == 0) {
        option.label += "which no pixel shows";
    } else {
        option.label +=
            countOf(problem.pixelCount, "pixel") + ", " + percentOf(problem.pixelCount, pixels);
        option.pixel = problem.example;
    }
    if (isOwn) {
        option.choice.item = problem.site;
        option.line = problem.line;
        option.selected = now.asked.item == problem.site;
    }
    if (problem.stage == Stage::Vertex && (!isOwn || problem.pixelCount > 0) &&
        !now.outline.shader().pass) {
        option.choice.item = problem.site;
        option.place = {std::string(kVertexPass), now.place.frame, 0,
                        option.pixel.value_or(now.pixel), problem.corner};
    }
    return option;
}

class ProblemsTool final : public SurveyTool<ProblemMap> {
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
                ? "No pixel makes a NaN or an infinity, or does what the language leaves undefined."
                : "The tinted pixels have one. Choose a problem to see its pixels alone."};
        // With one chosen, it is that one which the tint and the pin are about.
        const std::vector<HazardNote>& hazards = findings.hazards;
        auto here = std::ranges::find_if(
            hazards, [&](const HazardNote& note) { return chosen == note.site && !note.corner; });
        if (here == hazards.end()) here = hazards.begin();
        if (here != hazards.end()) {
            view.text =
                "At this pixel, " + now.outline.describe(here->line) + ": " + here->message + ".";
        }
        view.text += result()->caveat();
        for (const FrameProblem& problem : problems)
            view.items.push_back(optionForProblem(now, problem, result()->pixels()));
        if (chosen && problems.size() > 1) view.actions.push_back({"Tint all", {now.asked.tool}});
        if (now.outline.shader().hasHalves()) {
            view.actions.push_back({.label = "Show in 16 bits",
                                    .choice = now.asked,
                                    .selected = now.inputs.half,
                                    .half = !now.inputs.half});
        }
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
}  // namespace deferred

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
