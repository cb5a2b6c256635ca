#include "figure/site_names.h"

#include <algorithm>
#include <charconv>

#include "program/words.h"

namespace fragscope {

std::optional<SiteId> siteNamed(const Outline& outline, std::string_view name) {
    if (const std::vector<std::string> words = splitWords(name); words.size() == 1) {
        const char* const end = words[0].data() + words[0].size();
        int number = 0;
        if (std::from_chars(words[0].data(), end, number).ptr == end)
            return outline.siteOfLine({0, number});
    }
    const std::size_t dot = name.find('.');
    std::optional<SiteId> last;
    for (const Outline::Entry& entry : outline.entries()) {
        if (entry.site == kNoSite || !entry.variable) continue;
        if (entry.line.file == 0 && outline.nameOf(entry.site) == name) last = entry.site;
        if (entry.variable->name != name.substr(dot + 1)) continue;
        const Function* function = outline.site(entry.site).function;
        const bool inScope = dot == std::string_view::npos
                                 ? entry.line.file == 0
                                 : function && function->name == name.substr(0, dot);
        if (inScope) last = entry.site;
    }
    return last;
}

ChosenSite choiceByLine(const Outline& outline, SiteId id) {
    const Site& site = outline.site(id);
    return {id, {}, site.kind == SiteKind::Expression && site.expr->kind == ExprKind::Variable};
}

Line lineOfChoice(const Outline& outline, const ChosenSite& chosen) {
    const Site& site = outline.site(chosen.site);
    const Variable* declared = chosen.declared && site.expr ? site.expr->variable : nullptr;
    return outline.lineOf(declared ? declared->span : site.span);
}

void appendSite(const Outline& outline, SiteId id, std::vector<double>& numbers) {
    const Site& site = outline.site(id);
    numbers.insert(numbers.end(), {1.0 * site.span.file, 1.0 * site.span.begin, 1.0 * site.span.end,
                                   1.0 * static_cast<int>(site.kind)});
    // A macro gives all its sites one span.
    numbers.push_back(static_cast<double>(std::count_if(
        outline.program().sites.begin(), outline.program().sites.begin() + id,
        [&](const Site& other) { return other.span == site.span && other.kind == site.kind; })));
}

std::optional<SiteId> savedSite(const Outline& outline, const double* numbers) {
    double skip = numbers[4];
    for (SiteId id = 0; id < outline.program().sites.size(); ++id) {
        const Site& site = outline.site(id);
        if (site.span.file == numbers[0] && site.span.begin == numbers[1] &&
            site.span.end == numbers[2] && static_cast<int>(site.kind) == numbers[3] &&
            skip-- == 0) {
            return id;
        }
    }
    return {};
}

}  // namespace fragscope
