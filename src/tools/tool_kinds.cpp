#include "tools/tool_kinds.h"

#include <algorithm>
#include <array>

#include "program/sort.h"

namespace fragscope {

#include "tool_list.inc"

std::vector<const ToolKind*> toolKinds() {
    std::vector<const ToolKind*> kinds(kToolList.begin(), kToolList.end());
    sortBy(kinds, &ToolKind::rank);
    return kinds;
}

std::string toolNames() {
    std::string names;
    for (const ToolKind* tool : toolKinds())
        names.append(names.empty() ? "" : ", ").append(tool->name);
    return names;
}

const ToolKind* toolNamed(std::string_view name) {
    const auto* found = std::ranges::find(kToolList, name, &ToolKind::name);
    return found == kToolList.end() ? nullptr : *found;
}

bool canBeSubject(const ToolKind& tool, const Outline& outline, SiteId site, std::uint32_t scalar) {
    const Program& program = outline.program();
    if (!tool.takesSubject || !tool.suits(program.stage) || site >= program.sites.size())
        return false;
    const Type& type = outline.site(site).type;
    return scalar < type.scalarCount() && type.baseAt(scalar) != Base::Sampler &&
           tool.takesSubject(outline, site, scalar);
}

bool canBePartner(const ToolKind& tool, const Outline& outline, SiteId site) {
    const bool exists = site == kNoSite || site < outline.program().sites.size();
    return tool.takesPartner && exists && tool.takesPartner(outline, site);
}

std::vector<const ToolKind*> toolsForValue(const Outline& outline, SiteId site,
                                           std::optional<std::uint32_t> scalar, bool hasClock) {
    std::vector<const ToolKind*> kinds = toolKinds();
    std::erase_if(kinds, [&](const ToolKind* tool) {
        return tool->forValue.label.empty() || (tool->needsClock && !hasClock) ||
               !canBeSubject(*tool, outline, site, scalar.value_or(0)) ||
               (tool->wantsNoColor && outline.partOf(site, scalar).isColor);
    });
    return kinds;
}

std::optional<std::string> problemWith(const ToolChoice& choice, const Outline& outline) {
    if (!choice.tool) return {};
    const ToolKind& tool = *choice.tool;
    const auto says = [&](const char* text) { return "`" + std::string(tool.name) + "` " + text; };
    if (!tool.suits(outline.program().stage)) return says("is not for the vertex stage");
    if (tool.needsSubject && !choice.subject) return says("needs the name of a variable");
    if ((choice.subject &&
         !canBeSubject(tool, outline, *choice.subject, choice.scalar.value_or(0))) ||
        (choice.partner && !canBePartner(tool, outline, *choice.partner))) {
        return says("cannot use that value");
    }
    return {};
}

std::uint32_t scalarsAskedOf(const Outline& outline, const ToolChoice& choice) {
    if (choice.scalar && !unfolds(outline.site(*choice.subject).type)) return 1;
    return outline.partOf(*choice.subject, choice.scalar).type.scalarCount();
}

bool anyValue(const Outline& /*outline*/, SiteId /*site*/, std::uint32_t /*scalar*/) {
    return true;
}

bool anyFloat(const Outline& outline, SiteId site, std::uint32_t scalar) {
    return outline.site(site).type.baseAt(scalar) == Base::Float;
}

bool isFloatOrPoint(const Type& type) {
    return type.isBasic() && type.base == Base::Float && type.scalarCount() <= 3;
}

}  // namespace fragscope
