#include "inspect/hazards.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <unordered_map>

#include "inspect/format.h"
#include "inspect/trial_messages.h"
#include "inspect/unwritten.h"
#include "inspect/varyings.h"
#include "inspect/why.h"
#include "program/builtins.h"
#include "program/expansion.h"
#include "program/sort.h"

namespace fragscope {
namespace {

/// Words one occurrence of a hazard.
class HazardMessage {
public:
    HazardMessage(const Dataflow& dataflow, const HazardEvent& hazard)
        : dataflow_(dataflow), hazard_(hazard), expr_(*dataflow.outline().site(hazard.site).expr) {}

    std::string text() {
        std::string title(hazardTitle(hazard_.kind));
        if (hazard_.kind == HazardKind::UninitializedRead) {
            return unwrittenReadMessage(dataflow_, hazard_);
        }
        if (hazard_.kind == HazardKind::MissingReturn) {
            return "`" + expr_.function->name + "` ends without returning a value";
        }
        if (hazard_.event >= dataflow_.trace().cut) return title;
        if (const HazardRule& own = hazardOf(hazard_.kind); !own.message.empty()) {
            const Scalars atFault = faultsOf(own);
            choose([&] { return scalar_ < atFault.size() && atFault[scalar_].ref != 0; });
            return filledIn(own.message);
        }
        switch (hazard_.kind) {
            case HazardKind::IntegerDivision:
                choose([&] {
                    return number(1) == 0 ||
                           (expr_.op == Operator::Modulo && std::min(number(0), number(1)) < 0);
                });
                return number(1) == 0
                           ? "integer division of " + brief(0) + " by zero"
                           : brief(0) + " % " + brief(1) + " is undefined for negative numbers";
            case HazardKind::ShiftRange:
                choose([&] { return number(1) < 0 || number(1) > 31; });
                return "shift by " + brief(1) + ", outside 0 to 31";
            case HazardKind::ConversionRange: return type() + " cannot hold " + operands();
            case HazardKind::IndexRange: return indexMessage();
            case HazardKind::DivergentDerivative:
                return name() +
                       " needs the neighbouring pixels, and one of them took another branch";
            case HazardKind::NotANumber:
            case HazardKind::Infinity: return nonFiniteMessage();
            default: return title;
        }
    }

private:
    /// Settles on the first component that is at fault.
    template <typename Test>
    void choose(Test isAtFault) {
        for (scalar_ = 0; scalar_ < expr_.type.scalarCount(); ++scalar_) {
            if (isAtFault()) return;
        }
        scalar_ = 0;
    }

    /// Runs a built-in's test for a hazard again, on the operands that the trace recorded.
    Scalars faultsOf(const HazardRule& own) {
        std::vector<Scalars> operands;
        operands.reserve(expr_.operands.size());
        for (const Expr* operand : expr_.operands) {
            const std::span<const Word> value = dataflow_.operandValue(*operand, hazard_.event);
            std::vector<Word> words(value.begin(), value.end());
            words.resize(operand->type.scalarCount());
            operands.push_back(constantScalars(folder_, operand->type, words));
        }
        return expandHazard(own, expr_, operands);
    }

    /// Puts the chosen component of each operand in place of `{0}`, `{1}` and so on.
    [[nodiscard]] std::string filledIn(std::string_view pattern) const {
        std::string text(pattern);
        for (std::size_t i = 0; i < expr_.operands.size(); ++i) {
            const std::string blank = "{" + std::to_string(i) + "}";
            for (std::size_t at = 0; (at = text.find(blank)) != std::string::npos;) {
                text.replace(at, blank.size(), brief(i));
            }
        }
        return text;
    }

    [[nodiscard]] std::span<const Word> component(std::size_t operand) const {
        const std::span<const Word> value =
            dataflow_.operandValue(*expr_.operands[operand], hazard_.event);
        return value.empty() ? value : value.subspan(scalar_ < value.size() ? scalar_ : 0, 1);
    }
    [[nodiscard]] double number(std::size_t operand) const {
        const std::span<const Word> word = component(operand);
        return word.empty() ? 0 : numberOf(expr_.operands[operand]->type.base, word[0]);
    }
    [[nodiscard]] std::string brief(std::size_t operand) const {
        return formatBrief(Type::of(expr_.operands[operand]->type.base), component(operand));
    }
    [[nodiscard]] std::string whole(std::size_t operand) const {
        const Expr& expr = *expr_.operands[operand];
        return formatBrief(expr.type, dataflow_.operandValue(expr, hazard_.event));
    }
    [[nodiscard]] std::string operands() const {
        std::string text;
        for (std::size_t i = 0; i < expr_.operands.size(); ++i)
            text += (i > 0 ? ", " : "") + whole(i);
        return text;
    }
    [[nodiscard]] Language language() const { return dataflow_.outline().program().language(); }
    [[nodiscard]] std::string type() const { return expr_.type.name(language()); }
    [[nodiscard]] std::string name() const {
        return expr_.overload ? std::string(expr_.overload->builtin().name) : "";
    }

    [[nodiscard]] std::string indexMessage() const {
        if (expr_.kind != ExprKind::Index)
            return name() + " at " + whole(1) + " is outside the image";
        const Type& base = expr_.operands[0]->type;
        return "index " + whole(1) + " is outside " + base.name(language()) + ", which has 0 to " +
               std::to_string(base.indexCount() - 1);
    }

    std::string nonFiniteMessage() {
        const bool isNan = hazard_.kind == HazardKind::NotANumber;
        const std::span<const Word> result = dataflow_.trace().valueOf(hazard_.event);
        const auto isBad = [&](double number) {
            return isNan ? std::isnan(number) : std::isinf(number);
        };
        choose([&] {
            for (std::size_t i = 0; i < expr_.operands.size(); ++i) {
                if (isBad(number(i))) return false;
            }
            return scalar_ < result.size() && isBad(floatOf(result[scalar_]));
        });

        if (const std::string_view words = behaviorOf(expr_).nonFinite; !words.empty()) {
            return filledIn(words);
        }
        if (expr_.op == Operator::Divide && number(1) == 0) {
            return "division of " + brief(0) + " by zero";
        }
        const std::string outcome = isNan ? " is not a number" : " is infinite";
        if (dataflow_.trace().readAt(hazard_.event)) {
            return "what " + name() + " reads of " +
                   dataflow_.outline().nameOf(expr_.operands[0]->site) + outcome;
        }
        if (expr_.overload) return name() + "(" + operands() + ")" + outcome;
        if (expr_.operands.size() != 2 || expr_.op < Operator::Add || expr_.op > Operator::Divide) {
            return "the result" + outcome;
        }
        const char sign = "+-*/"[static_cast<int>(expr_.op) - static_cast<int>(Operator::Add)];
        return whole(0) + ' ' + sign + ' ' + whole(1) + outcome;
    }

    const Dataflow& dataflow_;
    const HazardEvent& hazard_;
    const Expr& expr_;
    FoldingBuilder folder_;
    std::uint32_t scalar_ = 0;
};

/// Picks one occurrence of a hazard for each place where it is noted, and words those.
class HazardChoice {
public:
    /// `outputs` are those that matter, if not all do.
    HazardChoice(const Outline& outline, const Trace& trace,
                 const std::vector<Cell>* outputs = nullptr)
        : dataflow_(outline, trace),
          why_(outputs ? whyCells(dataflow_, *outputs) : whyOutput(dataflow_)) {}

    void offerAll() {
        for (const HazardEvent& hazard : dataflow_.trace().hazards)
            offer(hazard, hazard.site, hazard.frame, false);
    }

    /// `site` and `frame` are the hazard's own, or those of a call that led to it.
    void offer(const HazardEvent& hazard, SiteId site, FrameId frame, bool shown) {
        if (dataflow_.outline().site(hazard.site).hidden) return;
        const Candidate candidate{&hazard, site, frame, shown};
        const auto [place, isNew] =
            indices_.try_emplace(std::uint64_t{site} << 32U | hazard.site, chosen_.size());
        if (isNew) return chosen_.push_back(candidate);
        Candidate& best = chosen_[place->second];
        if (std::pair(weightOf(candidate), !shown) < std::pair(weightOf(best), !best.shown)) {
            best = candidate;
        }
    }

    /// `labels` names the occurrences that are not shown.
    std::vector<HazardNote> notes(const Occurrences* labels) {
        sortBy(chosen_, [&](const Candidate& each) {
            return std::tuple(weightOf(each), each.hazard, each.site);
        });
        const Outline& outline = dataflow_.outline();
        std::vector<HazardNote> notes;
        for (const auto& [hazard, site, frame, shown] : chosen_) {
            const Span span = outline.site(hazard->site).span;
            const bool recorded = hazard->event < dataflow_.trace().events.size();
            notes.push_back({hazard->kind, hazard->site, recorded ? hazard->event : kNoEvent,
                             outline.lineOf(span),
                             outline.shader().files[span.file].positionOf(span.begin).column,
                             messageOf(*hazard), reaches(*hazard), outline.lineOf(site),
                             labels && recorded && !shown ? labels->labelOfFrame(frame) : ""});
        }
        return notes;
    }

private:
    struct Candidate {
        const HazardEvent* hazard = nullptr;
        SiteId site = kNoSite;
        FrameId frame = 0;
        bool shown = false;
    };

    [[nodiscard]] std::string messageOf(const HazardEvent& hazard) const {
        if (hazard.kind == HazardKind::UnwrittenOutput) return unwrittenOutputMessage(dataflow_);
        if (isFoundByTrial(hazard.kind)) return trialMessage(dataflow_, hazard);
        return HazardMessage(dataflow_, hazard).text();
    }
    [[nodiscard]] bool reaches(const HazardEvent& hazard) const {
        if (hazard.kind == HazardKind::UnwrittenOutput || isFoundByTrial(hazard.kind)) return true;
        return hazard.event < why_.events.size() ? why_.events[hazard.event]
                                                 : why_.sites[hazard.site];
    }
    /// Lower for what matters more.
    [[nodiscard]] int weightOf(const Candidate& candidate) const {
        return (reaches(*candidate.hazard) ? 0 : 2) + (isMild(candidate.hazard->kind) ? 1 : 0);
    }

    Dataflow dataflow_;
    Why why_;
    std::vector<Candidate> chosen_;
    std::unordered_map<std::uint64_t, std::size_t> indices_;  // Into `chosen_`, by both sites.
};

int weightOfNote(const HazardNote& note) {
    return (note.reachesOutput ? 0 : 2) + (isMild(note.kind) ? 1 : 0);
}

/// The line of the shader's own file that a corner's hazard comes in by.
Line entryLineOf(const Outline& outline, const Trace& trace, const HazardNote& note) {
    const Trace& run = *trace.winner->corners[*note.corner].run;
    const Dataflow dataflow(*outline.vertex(), run);
    for (const auto& [input, value, output] : trace.inputs) {
        if (!output || !input->used || input->span.file != 0) continue;
        if (whyCells(dataflow, cellsAtEndOf(run, *output)).sites[note.site])
            return outline.lineOf(input->span);
    }
    return outline.lineOf(outline.program().end);
}

/// What moves a corner counts as reaching the output, as does what feeds the colour.
std::vector<HazardNote> withCornerNotes(const Outline& outline, const Trace& trace,
                                        std::vector<HazardNote> own) {
    const auto isClear = [](const Winner::Corner& corner) { return corner.run->hazards.empty(); };
    if (!trace.winner || !outline.vertex() || std::ranges::all_of(trace.winner->corners, isClear))
        return own;
    const Why why = whyOutput(Dataflow(outline, trace));
    const Variable* position = positionOutputOf(outline.vertex()->program());
    std::vector<HazardNote> found;
    for (std::size_t corner = 0; corner < trace.winner->corners.size(); ++corner) {
        const Trace& run = *trace.winner->corners[corner].run;
        std::vector<Cell> outputs = outputsBehind(outline, trace, why.givenCells, corner);
        for (std::uint32_t i = 0; position && i < 4; ++i)
            outputs.push_back({static_cast<EventId>(run.events.size()), i, position});
        HazardChoice choice(*outline.vertex(), run, &outputs);
        choice.offerAll();
        for (HazardNote& note : choice.notes(nullptr)) {
            note.corner = corner;
            const auto same = std::ranges::find(found, note.site, &HazardNote::site);
            if (same == found.end()) {
                found.push_back(std::move(note));
            } else if (weightOfNote(note) < weightOfNote(*same)) {
                *same = std::move(note);
            }
        }
    }
    for (HazardNote& note : found) {
        note.markedLine = entryLineOf(outline, trace, note);
        note.occurrence = "the vertex stage, at " + nameOfCorner(*trace.winner, *note.corner);
        const auto isAfter = [&](const HazardNote& other) {
            return weightOfNote(other) >= weightOfNote(note) + (other.corner ? 1 : 0);
        };
        const auto place = std::ranges::find_if(own, isAfter);
        own.insert(place, std::move(note));
    }
    return own;
}

std::vector<HazardNote> ownMarks(const Occurrences& shown, FrameId call) {
    const Outline& outline = shown.outline();
    const Trace& trace = shown.trace();
    if (trace.hazards.empty()) return {};
    HazardChoice choice(outline, trace);
    for (const HazardEvent& hazard : trace.hazards) {
        if (!isWithin(trace, hazard.frame, call)) continue;
        // What is past the cut or at the very end has no place in the run for a pin to contradict.
        const bool placed = hazard.event != HazardEvent::kPastTheCut;
        const auto offer = [&](SiteId site, FrameId frame) {
            if (placed && !shown.meetsPins(site, frame)) return;
            choice.offer(hazard, site, frame, shown.showsFrame(site, frame));
        };
        offer(hazard.site, hazard.frame);
        if (!placed || outline.site(hazard.site).span.file == 0) continue;
        for (FrameId id = hazard.frame; id != call; id = trace.frames[id].parent) {
            const TraceFrame& frame = trace.frames[id];
            if (outline.site(frame.site).span.file != 0) continue;
            offer(frame.site, frame.parent);
            break;
        }
    }
    return choice.notes(&shown);
}

}  // namespace

std::vector<HazardNote> hazardNotes(const Outline& outline, const Trace& trace) {
    if (trace.hazards.empty()) return withCornerNotes(outline, trace, {});
    HazardChoice choice(outline, trace);
    choice.offerAll();
    return withCornerNotes(outline, trace, choice.notes(nullptr));
}

std::vector<HazardNote> hazardMarks(const Occurrences& shown, FrameId call) {
    if (call != 0) return ownMarks(shown, call);
    return withCornerNotes(shown.outline(), shown.trace(), ownMarks(shown, call));
}

}  // namespace fragscope
