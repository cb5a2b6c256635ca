#include "figure/site_names.h"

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
    const Variable* given = nullptr;
    for (const Outline::Entry& entry : outline.entries()) {
        if (!entry.variable) continue;
        if (entry.site == kNoSite) {
            if (entry.variable->name == name) given = entry.variable;
            continue;
        }
        if (entry.line.file == 0 && outline.nameOf(entry.site) == name) last = entry.site;
        if (entry.variable->name != name.substr(dot + 1)) continue;
        const Function* function = outline.site(entry.site).function;
        const bool inScope = dot == std::string_view::npos
                                 ? entry.line.file == 0
                                 : function && function->name == name.substr(0, dot);
        if (inScope) last = entry.site;
    }
    return last || !given ? last : outline.firstUseOf(*given);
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

Refusal readTool(const Outline& outline, std::string_view text, ToolChoice& choice) {
    choice = {};
    const std::vector<std::string> words = splitWords(text);
    if (words.empty()) return {};
    const ToolKind* tool = toolNamed(words[0]);
    if (!tool) return "it starts with one of " + toolNames();
    if (!tool->pair.empty() && words.size() == 2)
        return "`" + words[0] + "` takes the names of " + std::string(tool->pair) + ", or neither";

    ToolChoice read{tool};
    for (std::size_t i = 1; i < words.size(); ++i) {
        std::optional<SiteId> site = siteNamed(outline, words[i]);
        if (!site) return "the shader sets no variable `" + words[i] + "`";
        const auto suits = [&](SiteId id) {
            return i == 1 ? canBeSubject(*tool, outline, id) : canBePartner(*tool, outline, id);
        };
        // After `p[1] = y`, the position is still all of `p`.
        if (!suits(*site)) site = outline.program().wholeOf(*site);
        if (i > 2 || !suits(*site)) return "`" + words[0] + "` cannot use `" + words[i] + "` there";
        (i == 1 ? read.subject : read.partner) = site;
    }
    if (Refusal refusal = problemWith(read, outline)) return refusal;
    choice = read;
    return {};
}

}  // namespace fragscope
