#include "figure/tool.h"

#include <algorithm>
#include <array>

#include "figure/edits.h"
#include "figure/site_names.h"
#include "program/words.h"

namespace fragscope {
namespace {

constexpr std::array<std::string_view, 9> kToolNames{"",      "why", "problems", "cost", "distance",
                                                     "slope", "ray", "plot",     "gpu"};

/// Also finds an input, which no line writes.
std::optional<SiteId> toolOperandNamed(const Outline& outline, const std::string& name) {
    if (const std::optional<SiteId> site = siteNamed(outline, name)) return site;
    for (const Outline::Entry& entry : outline.entries()) {
        if (entry.site == kNoSite && entry.variable->name == name)
            return outline.siteOfLine(entry.line);
    }
    return std::nullopt;
}

}  // namespace

std::optional<Tool> toolNamed(std::string_view name) {
    const auto* found = std::ranges::find(kToolNames, name);
    if (found == kToolNames.end()) return std::nullopt;
    return static_cast<Tool>(found - kToolNames.begin());
}

std::string_view toolName(Tool tool) { return kToolNames.at(static_cast<std::size_t>(tool)); }

std::uint32_t scalarsAskedOf(const Outline& outline, const ToolChoice& choice) {
    if (choice.scalar && !unfolds(outline.site(*choice.subject).type)) return 1;
    return outline.partOf(*choice.subject, choice.scalar).type.scalarCount();
}

bool canBeSubject(Tool tool, const Outline& outline, SiteId site, std::uint32_t scalar) {
    const Type& type = outline.site(site).type;
    if (scalar >= type.scalarCount() || type.baseAt(scalar) == Base::Sampler) return false;
    if (tool == Tool::Why || tool == Tool::Plot) return true;
    if (type.baseAt(scalar) != Base::Float) return false;
    if (tool == Tool::Ray) return outline.flow().loopAround(site) != kNoSite;
    return tool == Tool::Distance || tool == Tool::Slope;
}

bool canBePartner(Tool tool, const Outline& outline, SiteId site) {
    const bool isField = tool == Tool::Distance || tool == Tool::Slope;
    if (site == kNoSite) return isField;
    const Site& place = outline.site(site);
    if (!place.type.isBasic() || place.type.base != Base::Float || place.type.scalarCount() > 3)
        return false;
    return isField ? place.type.isVector() : tool == Tool::Ray && place.variable;
}

std::optional<std::string> readTool(const Outline& outline, std::string_view text,
                                    ToolChoice& choice) {
    choice = {};
    const std::vector<std::string> words = splitWords(text);
    if (words.empty()) return std::nullopt;
    const std::optional<Tool> tool = toolNamed(words[0]);
    if (!tool) return "it starts with one of why, problems, cost, distance, slope, ray, plot, gpu";
    const bool needsName = tool == Tool::Distance || tool == Tool::Slope || tool == Tool::Plot;
    if (needsName && words.size() == 1) return "`" + words[0] + "` needs the name of a variable";
    if (tool == Tool::Ray && words.size() == 2)
        return "`ray` takes the names of a distance and a travel, or neither";

    ToolChoice read{*tool};
    for (std::size_t i = 1; i < words.size(); ++i) {
        std::optional<SiteId> site = toolOperandNamed(outline, words[i]);
        if (!site) return "the shader sets no variable `" + words[i] + "`";
        const auto suits = [&](SiteId id) {
            return i == 1 ? canBeSubject(*tool, outline, id) : canBePartner(*tool, outline, id);
        };
        // After `p[1] = y`, the position is still all of `p`.
        if (!suits(*site)) site = outline.program().wholeOf(*site);
        if (i > 2 || !suits(*site)) return "`" + words[0] + "` cannot use `" + words[i] + "` there";
        (i == 1 ? read.subject : read.partner) = site;
    }
    choice = read;
    return std::nullopt;
}

ToolChoice toolAfterEdit(const Outline& before, const Outline& after, ToolChoice choice) {
    choice.problem.reset();
    if (choice.subject) {
        choice.subject = siteAfterEdit(before, after, *choice.subject);
        if (!choice.subject ||
            !canBeSubject(choice.tool, after, *choice.subject, choice.scalar.value_or(0)))
            return {};
    }
    if (choice.partner.value_or(kNoSite) != kNoSite) {
        choice.partner = siteAfterEdit(before, after, *choice.partner);
        if (choice.partner && !canBePartner(choice.tool, after, *choice.partner))
            choice.partner.reset();
    }
    return choice;
}

}  // namespace fragscope
