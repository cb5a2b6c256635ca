#include "inspect/hazards.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "glsl/builtins.h"
#include "glsl/word_list.h"
#include "inspect/format.h"
#include "inspect/why.h"
#include "ops/sort.h"

namespace fragscope {
namespace {

struct HazardWords {
    std::string_view name;
    std::string_view title;
};

/// In the order of HazardKind.
constexpr auto kHazardWords = std::to_array<HazardWords>({
    {"negative-power", "pow of a negative number, or of zero to a power that is not positive"},
    {"zero-normalize", "normalize of a zero vector"},
    {"zero-angle", "atan of 0 over 0, which has no angle"},
    {"zero-modulus", "mod by zero, which a driver leaves unwrapped or makes a NaN"},
    {"reversed-clamp", "clamp with its low bound above its high bound"},
    {"equal-edges", "smoothstep with equal edges"},
    {"integer-division", "integer division by zero, or remainder of a negative number"},
    {"shift-range", "shift by less than 0 or more than 31"},
    {"conversion-range", "conversion of a float that the integer type cannot hold"},
    {"index-range", "index out of range"},
    {"divergent-derivative", "derivative where a neighbouring pixel took another branch"},
    {"uninitialized-read", "read before any write"},
    {"missing-return", "function ends without returning a value"},
    {"nan", "result is not a number"},
    {"inf", "result is infinite"},
    {"reversed-edges", "smoothstep with reversed edges"},
});
static_assert(kHazardWords.size() == static_cast<std::size_t>(HazardKind::ReversedEdges) + 1);

/// Words one occurrence of a hazard.
class HazardMessage {
public:
    HazardMessage(const Dataflow& dataflow, const HazardEvent& hazard)
        : dataflow_(dataflow), hazard_(hazard), expr_(*dataflow.outline().site(hazard.site).expr) {}

    std::string text() {
        std::string title(hazardTitle(hazard_.kind));
        if (hazard_.kind == HazardKind::UninitializedRead) {
            return "`" + dataflow_.outline().nameOf(hazard_.site) + "` is read before any write";
        }
        if (hazard_.kind == HazardKind::MissingReturn) {
            return "`" + expr_.function->name + "` ends without returning a value";
        }
        if (hazard_.event >= dataflow_.trace().cut) return title;
        switch (hazard_.kind) {
            case HazardKind::NegativePower:
                choose([&] { return number(0) < 0 || (number(0) == 0 && number(1) <= 0); });
                return "pow of " + brief(0) + " to the power " + brief(1) + " is undefined";
            case HazardKind::ReversedClamp:
                choose([&] { return number(1) > number(2); });
                return "clamp's low bound " + brief(1) + " is above its high bound " + brief(2);
            case HazardKind::EqualEdges:
                choose([&] { return number(0) == number(1); });
                return "smoothstep with both edges at " + brief(0);
            case HazardKind::ReversedEdges:
                choose([&] { return number(0) > number(1); });
                return "smoothstep's edges " + brief(0) + " and " + brief(1) +
                       " are reversed; drivers follow the formula, but GLSL does not promise it";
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
    [[nodiscard]] std::string type() const { return expr_.type.name(); }
    [[nodiscard]] std::string name() const {
        return expr_.overload ? std::string(expr_.overload->builtin->name) : "";
    }

    [[nodiscard]] std::string indexMessage() const {
        if (expr_.kind != ExprKind::Index)
            return name() + " at " + whole(1) + " is outside the image";
        const Type& base = expr_.operands[0]->type;
        return "index " + whole(1) + " is outside " + base.name() + ", which has 0 to " +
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

        const std::string function = name();
        if (function == "sqrt") return "square root of " + brief(0);
        if (function == "inversesqrt") return "inverse square root of " + brief(0);
        if (isOneOf(function, "log log2")) return "logarithm of " + brief(0);
        if (isOneOf(function, "asin acos"))
            return function + " of " + brief(0) + ", outside -1 to 1";
        if ((expr_.op == Operator::Divide || function == "mod") && number(1) == 0) {
            return (function.empty() ? "division of " : "mod of ") + brief(0) + " by zero";
        }
        const std::string outcome = isNan ? " is not a number" : " is infinite";
        if (expr_.overload) return function + "(" + operands() + ")" + outcome;
        if (expr_.operands.size() != 2 || expr_.op < Operator::Add || expr_.op > Operator::Divide) {
            return "the result" + outcome;
        }
        const char sign = "+-*/"[static_cast<int>(expr_.op) - static_cast<int>(Operator::Add)];
        return whole(0) + ' ' + sign + ' ' + whole(1) + outcome;
    }

    const Dataflow& dataflow_;
    const HazardEvent& hazard_;
    const Expr& expr_;
    std::uint32_t scalar_ = 0;
};

}  // namespace

std::string_view hazardName(HazardKind kind) {
    return kHazardWords.at(static_cast<std::size_t>(kind)).name;
}

std::string_view hazardTitle(HazardKind kind) {
    return kHazardWords.at(static_cast<std::size_t>(kind)).title;
}

std::vector<HazardNote> hazardNotes(const Outline& outline, const Trace& trace) {
    if (trace.hazards.empty()) return {};
    const Dataflow dataflow(outline, trace);
    const Why why = whyOutput(dataflow);
    const auto reaches = [&](const HazardEvent& hazard) {
        return hazard.event < why.events.size() ? why.events[hazard.event] : why.sites[hazard.site];
    };
    const auto rank = [&](const HazardEvent* hazard) {
        return std::tuple<bool, bool, const HazardEvent*>(!reaches(*hazard), isMild(hazard->kind),
                                                          hazard);
    };

    std::vector<const HazardEvent*> chosen(outline.program().sites.size());
    for (const HazardEvent& hazard : trace.hazards) {
        const HazardEvent*& best = chosen[hazard.site];
        if (!outline.site(hazard.site).hidden && (!best || rank(&hazard) < rank(best)))
            best = &hazard;
    }
    std::erase(chosen, nullptr);
    sortBy(chosen, rank);

    std::vector<HazardNote> notes;
    for (const HazardEvent* hazard : chosen) {
        HazardNote& note = notes.emplace_back();
        note.kind = hazard->kind;
        note.site = hazard->site;
        note.event = hazard->event < trace.events.size() ? hazard->event : kNoEvent;
        note.line = outline.lineOf(hazard->site);
        note.callerLine = note.line.file == 0 || note.event == kNoEvent
                              ? note.line
                              : callerLineOf(outline, trace, note.event);
        note.message = HazardMessage(dataflow, *hazard).text();
        note.reachesOutput = reaches(*hazard);
    }
    return notes;
}

}  // namespace fragscope
