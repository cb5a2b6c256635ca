#include "tools/panel_parts.h"

#include <algorithm>
#include <cmath>

#include "inspect/format.h"
#include "program/words.h"

namespace fragscope {

std::string lineHeading(const Outline& outline, Line line) {
    return capitalised(outline.describe(line));
}

std::string percentOf(double part, double whole) {
    const double percent = 100 * part / whole;
    if (percent < 1 || (percent > 99 && part < whole)) return percent < 1 ? "under 1%" : "over 99%";
    return formatBrief(std::round(percent)) + "%";
}

std::string subjectName(const Outline& outline, const ToolChoice& choice) {
    return "`" + outline.partOf(*choice.subject, choice.scalar).name + "`";
}

const char* componentLettersOf(const Outline& outline, const ToolChoice& choice) {
    return !choice.subject || outline.isColor(*choice.subject) ? "rgba" : "xyzw";
}

Channels channelsAskedOf(const ToolChoice& choice) {
    return choice.scalar ? static_cast<Channels>(1U << (*choice.scalar % 4)) : choice.channels;
}

void addComponentPicker(const Outline& outline, const ToolChoice& roles, bool offersAll,
                        ToolView& view) {
    const Type type = roles.subject ? outline.site(*roles.subject).type : Type::of(Base::Float, 4);
    if (!type.isVector()) return;
    const char* letters = componentLettersOf(outline, roles);
    const bool isOfSome = !roles.subject && roles.channels != kAllChannels;
    ToolPicker picker{"Component"};
    for (int i = offersAll ? -1 : 0; i < type.rows; ++i) {
        ToolOption option{i < 0 ? "all" : std::string(1, letters[i]), roles};
        option.choice.scalar = i < 0 ? std::nullopt : std::optional<std::uint32_t>(i);
        option.choice.channels = kAllChannels;
        option.selected = offersAll ? option.choice.scalar == roles.scalar && !isOfSome
                                    : option.choice.scalar == roles.scalar.value_or(0);
        picker.options.push_back(std::move(option));
    }
    if (isOfSome) {
        ToolOption& some = picker.options.emplace_back(ToolOption{"", roles, {}, {}, true});
        for (std::uint32_t i = 0; i < 4; ++i) {
            if (hasChannel(roles.channels, i)) some.label += letters[i];
        }
    }
    view.pickers.push_back(std::move(picker));
}

void addSitePicker(const Situation& now, const ToolChoice& roles,
                   std::optional<SiteId> ToolChoice::* role, std::string label,
                   std::vector<SiteId> sites, ToolView& view) {
    const Outline& outline = now.outline;
    const std::optional<SiteId> current = roles.*role;
    if (current && std::ranges::find(sites, *current) == sites.end())
        sites.insert(sites.begin(), *current);
    ToolPicker picker{std::move(label), current && !(now.asked.*role)};
    if (!current) picker.options.push_back({"choose…", now.asked, {}, {}, true});
    for (const SiteId site : sites) {
        ToolOption option{
            site == kNoSite ? "pixels"
                            : outline.nameOf(site) + ", " + outline.describe(outline.lineOf(site)),
            role == &ToolChoice::subject ? ToolChoice{roles.tool} : roles};
        option.choice.*role = site;
        option.selected = site == current;
        picker.options.push_back(std::move(option));
    }
    view.pickers.push_back(std::move(picker));
}

}  // namespace fragscope
