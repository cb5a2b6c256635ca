#include "inspect/trial_messages.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "inspect/format.h"
#include "inspect/why.h"
#include "program/builtins.h"

namespace fragscope {
namespace {

/// With the digits that tell it from `other`, which rounding may have left close by.
std::string numberBeside(Base base, Word word, Word other) {
    std::string brief = formatBrief(Type::of(base), {&word, 1});
    if (brief != formatBrief(Type::of(base), {&other, 1})) return brief;
    std::array<char, 24> digits{};
    std::snprintf(digits.data(), digits.size(), "%.7g", numberOf(base, word));
    return digits.data();
}

std::string phraseForScalar(const Outline& outline, SiteId site, std::uint32_t scalar) {
    const SiteKind kind = outline.site(site).kind;
    if (kind == SiteKind::Condition) return "the condition";
    if (kind == SiteKind::Return)
        return outline.site(site).type.isScalar() ? "the result" : "a part of the result";
    const ValuePart part = outline.partOf(site, scalar);
    if (!part.type.isVector()) return "`" + part.name + "`";
    return "`" + part.name + "." + (part.isColor ? "rgba" : "xyzw")[scalar - part.firstScalar] +
           "`";
}

std::string halfMessage(const Outline& outline, const TrialFinding& finding) {
    std::string outcome =
        "the colour moves by " + formatBrief(std::round(255 * finding.colorShift)) + "/255";
    if ((finding.changedFlags & kDiscarded) != 0)
        outcome = "that decides whether the pixel is discarded";
    if ((finding.changedFlags & kCovered) != 0) outcome = "the quad then misses this pixel";
    if ((finding.changedFlags & kExhausted) != 0) outcome = "a loop then never finishes";
    if (!finding.values) {
        const bool isWhole = finding.site == outline.program().end;
        return std::string("a phone computes ") + (isWhole ? "`mediump` values" : "this") +
               " in 16 bits; " + outcome;
    }
    const auto [scalar, usual, tried] = *finding.values;
    const Base base = outline.site(finding.site).type.baseAt(scalar);
    return phraseForScalar(outline, finding.site, scalar) + " is " +
           numberBeside(base, usual, tried) + " in 32 bits, but " +
           numberBeside(base, tried, usual) + " in a phone's 16; " + outcome;
}

/// " at the `fract` on line 6", if only one call that fed the event can have made the seam.
std::string placeOfSeam(const Dataflow& dataflow, EventId event) {
    if (event >= dataflow.trace().cut) return "";
    const Outline& outline = dataflow.outline();
    const Why why = whyValue(dataflow, event);
    std::string place;
    for (SiteId id = 0; id < why.sites.size(); ++id) {
        const Site& site = outline.site(id);
        if (!why.sites[id] || site.kind != SiteKind::Expression || !behaviorOf(*site.expr).leaps)
            continue;
        if (!place.empty()) return "";
        place = " at the `" + std::string(site.expr->overload->builtin().name) + "` on " +
                outline.describe(outline.lineOf(id));
    }
    return place;
}

std::string jumpMessage(const Dataflow& dataflow, const HazardEvent& hazard,
                        const TrialFinding& finding) {
    const Overload& called = *dataflow.outline().site(hazard.site).expr->overload;
    const bool reads = (called.traits & kReadsTexture) != 0;
    const std::string name(called.builtin().name);
    const std::string text = (reads ? "the coordinate jumps" : "the operand jumps") +
                             placeOfSeam(dataflow, hazard.event) + ", so " + name;
    if (!finding.values)
        return text + (reads ? " reads too coarse a mipmap level" : " is far too large");
    const auto [scalar, usual, tried] = *finding.values;
    return text + (reads ? " reads mipmap level " : " gives ") +
           numberBeside(Base::Float, usual, tried) + " in place of " +
           numberBeside(Base::Float, tried, usual);
}

}  // namespace

std::string trialMessage(const Dataflow& dataflow, const HazardEvent& hazard) {
    const TrialFinding& finding =
        *std::ranges::find_if(dataflow.trace().findings, [&](const TrialFinding& each) {
            return each.kind == hazard.kind && each.site == hazard.site;
        });
    return hazard.kind == HazardKind::HalfPrecision ? halfMessage(dataflow.outline(), finding)
                                                    : jumpMessage(dataflow, hazard, finding);
}

}  // namespace fragscope
