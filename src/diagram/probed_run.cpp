#include "diagram/probed_run.h"

#include <algorithm>
#include <utility>

namespace fragscope {

glm::dvec4 numbersOf(Base base, std::span<const Word> words) {
    glm::dvec4 numbers(0);
    for (int i = 0; i < std::min<int>(4, static_cast<int>(words.size())); ++i) {
        numbers[i] = numberOf(base, words[i]);
    }
    return numbers;
}

const Variable* variableNamed(const Outline& outline, std::string_view name) {
    const std::size_t dot = name.find('.');
    const auto rankOf = [&](const Variable& variable) {
        const bool isOwn = outline.shader().files[variable.span.file].role() == FileRole::Author;
        return (variable.function ? 4 * static_cast<int>(variable.function->isEntry) : 2) +
               static_cast<int>(isOwn);
    };
    const Variable* best = nullptr;
    for (const Variable& variable : outline.program().variables) {
        const Function* function = variable.function;
        if (dot != std::string_view::npos && variable.name == name) return &variable;  // `in.uv`
        if (variable.name != name.substr(dot + 1) || variable.name.empty()) continue;
        if (dot != std::string_view::npos && !(function && function->name == name.substr(0, dot)))
            continue;
        if (function && outline.shader().files[variable.span.file].role() == FileRole::Hidden)
            continue;
        if (!best || rankOf(variable) > rankOf(*best)) best = &variable;
    }
    return best;
}

EventId eventOfValue(const ProbedRun& run, const ShownValue& value) {
    if (value.site != kNoSite) return value.event;
    const std::vector<Event>& events = run.trace().events;
    const auto use = std::ranges::find_if(events, [&](const Event& event) {
        const Site& site = run.outline().site(event.site);
        return site.kind == SiteKind::Expression && site.expr->kind == ExprKind::Variable &&
               site.expr->variable->isGiven() && site.expr->variable->name == value.name;
    });
    return use == events.end() ? kNoEvent : static_cast<EventId>(use - events.begin());
}

}  // namespace fragscope
