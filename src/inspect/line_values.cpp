#include "inspect/line_values.h"

#include <algorithm>
#include <tuple>

#include "draw/stage_inputs.h"
#include "inspect/format.h"

namespace fragscope {
namespace {

ValueKind valueKindOf(const Site& site) {
    if (site.type.base == Base::Void) return ValueKind::Action;
    switch (site.kind) {
        case SiteKind::Expression: return ValueKind::Expression;
        case SiteKind::Condition: return ValueKind::Condition;
        case SiteKind::Parameter: return ValueKind::Parameter;
        default: return ValueKind::Statement;
    }
}

ShownValue givenValue(const Occurrences& occurrences, const Inputs& inputs,
                      const Variable& variable) {
    const Outline& outline = occurrences.outline();
    std::span<const Word> words;
    if (variable.storage == Storage::Uniform) {
        const std::uint32_t offset = outline.shader().offsetOf(variable);
        if (std::ranges::count(inputs.unknownUniforms, offset) == 0)
            words = std::span(inputs.uniforms).subspan(offset, variable.type.scalarCount());
    }
    for (const Trace::Input& input : occurrences.trace().inputs) {
        if (input.variable == &variable) words = input.value;
    }
    ShownValue value = variableValue(outline, variable, words);
    value.kind = variable.storage == Storage::Uniform ? ValueKind::Uniform : ValueKind::Input;
    if (!value.ran || variable.storage != Storage::Input || variable.system != SystemValue::None)
        return value;
    const InputSource source = sourceOf(outline.shader(), inputs, variable);
    if (source.standsIn()) value.standIn = &variable;
    value.blended = source.output && source.value.empty() && !outline.shader().draw.isOneQuad();
    return value;
}

/// A call that discards never finishes, and so has no event; nor has the statement around it.
bool wasInterrupted(const Occurrences& occurrences, const Span& span) {
    const Trace& trace = occurrences.trace();
    if ((!trace.discarded && !trace.exhausted) || trace.events.empty()) return false;
    for (FrameId id = trace.events.back().frame; id != 0; id = trace.frames[id].parent) {
        const Site& call = occurrences.outline().site(trace.frames[id].site);
        if (isCall(call) && call.span.file == span.file && call.span.begin >= span.begin &&
            call.span.end <= span.end) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::string ShownValue::text() const {
    if (unknown) return "unknown";
    if (!ran) return kind == ValueKind::Input ? "" : "not run";
    if (kind == ValueKind::Action) {
        return name == "discard" || name == "break" || name == "continue" || name == "return" ? name
                                                                                              : "";
    }
    return formatValue(type, words, isColor);
}

const ShownValue* LineValues::labelled() const {
    // A `for` line's step is an iteration behind its condition and its body.
    const ShownValue* best = nullptr;
    for (const ShownValue& value : values) {
        if (value.event != kNoEvent && (!best || best->elsewhere || !value.elsewhere))
            best = &value;
    }
    return best;
}

std::string LineValues::label(const Occurrences& shown) const {
    std::string own = labelled() ? shown.labelOf(labelled()->event) : "";
    if (otherLabel.empty() || otherLabel == own) return own;
    return own + (own.empty() ? "against " : ", against ") + otherLabel;
}

ShownValue variableValue(const Outline& outline, const Variable& variable,
                         std::span<const Word> words) {
    return {.span = variable.span,
            .name = variable.name,
            .type = variable.type,
            .words = words,
            .ran = !words.empty(),
            .isColor = outline.isColor(variable) && variable.type.isVector(),
            .opaque = outline.ignoresAlpha()};
}

std::optional<ShownValue> givenNamed(const Occurrences& occurrences, const Inputs& inputs,
                                     std::string_view name) {
    const Outline& outline = occurrences.outline();
    const Uniform* member = findUniform(outline.shader(), name);
    for (const Variable& variable : outline.program().variables) {
        if (!variable.isGiven()) continue;
        if (variable.name == name) return givenValue(occurrences, inputs, variable);
        if (!member || member->variable->name != variable.name) continue;
        ShownValue value = givenValue(occurrences, inputs, variable);
        value.name = member->name;
        value.type = member->type;
        value.words =
            std::span(inputs.uniforms).subspan(member->offset, member->type.scalarCount());
        return value;
    }
    return std::nullopt;
}

ShownValue siteValue(const Occurrences& occurrences, SiteId site) {
    const Outline& outline = occurrences.outline();
    const Site& place = outline.site(site);
    ShownValue value{valueKindOf(place),   site,      occurrences.eventOf(site), place.span,
                     outline.nameOf(site), place.type};
    value.isColor = outline.isColor(site);
    value.opaque = outline.ignoresAlpha();
    value.partial = occurrences.isPartial(site);
    if (value.event != kNoEvent) {
        value.ran = true;
        value.words = occurrences.trace().valueOf(value.event);
        value.elsewhere = occurrences.isElsewhere(value.event);
    } else if (wasInterrupted(occurrences, place.span)) {
        value.ran = true;
        value.kind = ValueKind::Action;
    } else {
        value.unknown = value.partial;
    }
    return value;
}

ShownValue siteValue(const Occurrences& occurrences, const Inputs& inputs, SiteId site) {
    ShownValue value = siteValue(occurrences, site);
    if (value.kind != ValueKind::Expression || !value.ran) return value;
    const Expr* whole = rootOf(occurrences.outline().site(site).expr);
    if (whole->kind == ExprKind::Variable &&
        standsIn(occurrences.outline().shader(), inputs, *whole->variable)) {
        value.standIn = whole->variable;
    }
    return value;
}

std::vector<const Uniform*> standInsOf(const Shader& shader, const Inputs& inputs) {
    std::vector<const Uniform*> found;
    for (const Uniform& input : shader.stageInputs) {
        if (input.used && standsIn(shader, inputs, *input.variable)) found.push_back(&input);
    }
    return found;
}

std::vector<LineValues> lineValues(const Occurrences& occurrences, const Inputs& inputs,
                                   std::uint32_t file, int first, int last) {
    std::vector<LineValues> lines;
    // Statements seen so far run on to this line; those that ran, to that one.
    int continuedTo = 0;
    int ranTo = 0;
    int number = 0;
    const auto addContinuations = [&](int before) {
        for (++number; number < before && number <= std::min(continuedTo, last); ++number) {
            if (number >= first && number > ranTo) lines.push_back({{file, number}, true, {}});
        }
    };

    const std::span<const Outline::Entry> entries = occurrences.outline().entries();
    for (auto entry =
             std::ranges::lower_bound(entries, Line{file, first}, {}, &Outline::Entry::line);
         entry != entries.end() && entry->line <= Line{file, last}; ++entry) {
        if (entry->line.number != number) {
            addContinuations(entry->line.number);
            number = entry->line.number;
            lines.push_back({entry->line});
        }
        LineValues& line = lines.back();
        line.values.push_back(entry->site == kNoSite
                                  ? givenValue(occurrences, inputs, *entry->variable)
                                  : siteValue(occurrences, entry->site));
        continuedTo = std::max(continuedTo, entry->lastLine);
        if (line.values.back().ran || line.values.back().unknown || entry->site == kNoSite) {
            ranTo = std::max(ranTo, entry->lastLine);
        }
        line.notRun = ranTo < number;
    }
    addContinuations(INT32_MAX);
    return lines;
}

std::optional<ShownValue> namedValue(const Occurrences& occurrences, const Inputs& inputs,
                                     std::string_view name) {
    const Outline& outline = occurrences.outline();
    std::string_view owner;
    if (const std::size_t dot = name.find('.'); dot != std::string_view::npos) {
        if (auto member = givenNamed(occurrences, inputs, name)) return member;
        owner = name.substr(0, dot);
        name.remove_prefix(dot + 1);
    }

    const auto isOutermost = [&](const Variable& variable) {
        return !variable.function || variable.function->isEntry;
    };
    const auto isMeant = [&](const Variable& variable) {
        return variable.name == name &&
               (owner.empty() || (variable.function && variable.function->name == owner));
    };
    std::optional<SiteId> best;
    std::tuple<bool, bool, EventId> bestRank;
    for (const Outline::Entry& entry : outline.entries()) {
        if (entry.site == kNoSite || !entry.variable || !isMeant(*entry.variable)) continue;
        const SiteId whole = outline.program().wholeOf(entry.site);
        // kNoEvent wraps round to zero, below every event.
        const std::tuple rank{isOutermost(*entry.variable),
                              outline.shader().files[entry.line.file].role() == FileRole::Author,
                              occurrences.eventOf(whole) + 1};
        if (best && rank <= bestRank) continue;
        best = whole;
        bestRank = rank;
    }
    if (owner.empty() && (!best || !std::get<0>(bestRank))) {
        if (auto given = givenNamed(occurrences, inputs, name)) return given;
    }
    if (!best) return std::nullopt;
    return siteValue(occurrences, *best);
}

std::optional<ShownValue> namedValueOn(const Occurrences& occurrences, const Inputs& inputs,
                                       std::string_view name, Line line) {
    const Outline& outline = occurrences.outline();
    std::optional<ShownValue> last;
    for (const Outline::Entry& entry : outline.entriesOn(line)) {
        if (entry.site == kNoSite) {
            if (entry.variable->name == name)
                last = givenValue(occurrences, inputs, *entry.variable);
            continue;
        }
        for (const SiteId site : {entry.site, outline.program().wholeOf(entry.site)}) {
            if (outline.nameOf(site) == name) last = siteValue(occurrences, site);
        }
    }
    return last;
}

}  // namespace fragscope
