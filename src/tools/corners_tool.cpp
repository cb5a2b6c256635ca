// A varying as the corners that it was blended from, each with its weight.

#include <algorithm>

#include "inspect/format.h"
#include "program/words.h"
#include "tools/corner_options.h"

namespace fragscope {
namespace {

bool isVarying(const Variable* variable) {
    return variable && variable->storage == Storage::Input && variable->system == SystemValue::None;
}

/// The first that a statement or an expression names. Null if it names none.
const Variable* varyingWithin(const Outline& outline, SiteId site) {
    std::vector<const Expr*> waiting{outline.site(outline.program().wholeOf(site)).expr};
    while (!waiting.empty()) {
        const Expr* expr = waiting.back();
        waiting.pop_back();
        if (!expr) continue;
        if (isVarying(expr->variable)) return expr->variable;
        waiting.insert(waiting.end(), expr->operands.rbegin(), expr->operands.rend());
    }
    return nullptr;
}

bool holdsVarying(const Outline& outline, SiteId site, std::uint32_t /*scalar*/) {
    return outline.vertex() && varyingWithin(outline, site);
}

}  // namespace

inline namespace deferred {
namespace {

/// Offers each varying that the shader reads, and returns the one that is asked about.
const Variable* addVaryingPicker(const Situation& now, ToolView& view) {
    const Variable* shown =
        now.asked.subject ? varyingWithin(now.outline, *now.asked.subject) : nullptr;
    ToolPicker picker{"Varying"};
    const Program& program = now.outline.program();
    for (const Variable& variable : program.variables) {
        if (!isVarying(&variable)) continue;
        const auto use = std::ranges::find(program.exprs, &variable, &Expr::variable);
        if (use == program.exprs.end()) continue;
        if (!shown) shown = &variable;
        picker.options.push_back(
            {variable.name, {now.asked.tool, use->site}, {}, {}, shown == &variable});
    }
    if (picker.options.size() > 1) view.pickers.push_back(std::move(picker));
    return shown;
}

std::string blendingText(const Winner& winner, const Variable& input) {
    if (winner.primitive == Primitive::Points) return ", as its vertex gave it.";
    if (input.flat) return ". It is `flat`, so the last vertex alone gives it.";
    return winner.primitive == Primitive::Lines
               ? ", the sum of each end's value times its weight."
               : ", the sum of each corner's value times its weight.";
}

class CornersTool final : public Tool {
public:
    bool examineRun(const Situation& now, Deadline /*deadline*/) override {
        view_ = {"Corners"};
        if (!now.outline.vertex()) {
            view_.text = "This shader has no vertex stage, so its pixels have no corners.";
            return true;
        }
        const Variable* input = addVaryingPicker(now, view_);
        if (now.probed->trace.winner) {
            describe(now, input);
        } else {
            view_.text = "Nothing is drawn at this pixel.";
        }
        return true;
    }

    [[nodiscard]] ToolView view(const Situation& /*now*/,
                                const Findings& /*findings*/) const override {
        return view_;
    }

private:
    void describe(const Situation& now, const Variable* input) {
        const Trace& trace = now.probed->trace;
        const Winner& winner = *trace.winner;
        const bool isInstanced =
            instancesOf(now.outline.shader().draw, *now.probed->inputs.mesh) > 1;
        view_.title = capitalised(nameOfWinner(winner, isInstanced));
        const Variable* output = input ? outputBehind(now.outline, trace, *input) : nullptr;
        if (output) {
            const auto here = std::ranges::find(trace.inputs, input, &Trace::Input::variable);
            view_.text = "`" + input->name + "` is " + formatBrief(input->type, here->value) +
                         " here" + blendingText(winner, *input);
        } else {
            const bool isWgsl = now.outline.program().language() == Language::Wgsl;
            if (input) view_.text = "`" + input->name + "` does not come from the vertex stage. ";
            view_.text += isWgsl ? "These are the values of `@builtin(position)`."
                                 : "These are the values of `gl_Position`.";
        }
        if (winner.others > 0)
            view_.text += " It won this pixel from " + countOf(winner.others, "other") + ".";

        const Variable* listed =
            output ? output : positionOutputOf(now.outline.vertex()->program());
        for (std::size_t at = 0; listed && at < winner.corners.size(); ++at) {
            const Winner::Corner& corner = winner.corners[at];
            const double weight = output ? weightOf(winner, at, *input) : corner.weight;
            const std::vector<Cell> cells = cellsAtEndOf(*corner.run, *listed);
            ToolOption& item = view_.items.emplace_back(
                optionForCorner(now,
                                capitalised(nameOfCorner(winner, at)) + ": " + formatBrief(weight) +
                                    " × " + formatBrief(listed->type, corner.valueOf(*listed)) +
                                    " · vertex " + std::to_string(corner.vertex),
                                at, cells, toolNamed("why")));
            if (!item.place && showsCorners(now.outline)) item.label += ", never written";
        }
    }

    ToolView view_{"Corners"};
};

}  // namespace
}  // namespace deferred

extern const ToolKind kCornersTool{
    .name = "corners",
    .label = "Corners",
    .rank = 44,
    .inBar = {"Corners", "The corners that this pixel's varyings were blended from"},
    .forValue = {"Corners", "The corners that its varying was blended from, and their weights"},
    .offeredWhen = OfferedWhen::Staged,
    .needsFragments = true,
    .takesSubject = holdsVarying,
    .open = makeTool<CornersTool>,
};

}  // namespace fragscope
