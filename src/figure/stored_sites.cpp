#include "figure/stored_sites.h"

#include <algorithm>
#include <charconv>

#include "program/words.h"

namespace fragscope {
namespace {

constexpr const char* kNoSuchSite = "it names no part of this shader";

/// These are stored, and must never change.
std::string_view storedNameOf(SiteKind kind) {
    switch (kind) {
        case SiteKind::Expression: return "expression";
        case SiteKind::Declare: return "declare";
        case SiteKind::Write: return "write";
        case SiteKind::Return: return "return";
        case SiteKind::Condition: return "condition";
        case SiteKind::OutArgument: return "argument";
        case SiteKind::Parameter: return "parameter";
        case SiteKind::Jump: return "jump";
        case SiteKind::Loop: return "loop";
        case SiteKind::Part: return "part";
        case SiteKind::End: return "end";
    }
    return {};
}

/// With its colon, and with `_` for each character that parts a stored text.
std::string filePrefix(const Outline& outline, std::uint32_t file) {
    if (file == 0) return "";
    const std::string& path = outline.shader().files[file].name();
    std::string name = path.substr(path.find_last_of('/') + 1);
    std::ranges::replace_if(
        name, [](unsigned char byte) { return byte <= ' ' || byte == ';'; }, '_');
    return name + ":";
}

struct SiteName {
    std::string file;  // As `filePrefix` gives it.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::string kind;
    std::uint32_t nth = 0;
    std::optional<std::uint32_t> number{};  // What follows it: a scalar or an iteration.
};

/// Those that differ from it in nothing but NTH.
std::vector<SiteId> namesakesOf(const Outline& outline, const SiteName& name) {
    std::vector<SiteId> sites;
    for (SiteId id = 0; id < outline.program().sites.size(); ++id) {
        const Site& site = outline.site(id);
        if (site.span.begin == name.begin && site.span.end == name.end &&
            storedNameOf(site.kind) == name.kind &&
            filePrefix(outline, site.span.file) == name.file)
            sites.push_back(id);
    }
    return sites;
}

std::string textOfSite(const Outline& outline, SiteId id, std::optional<std::uint32_t> number) {
    const Site& site = outline.site(id);
    const SiteName name{filePrefix(outline, site.span.file), site.span.begin, site.span.end,
                        std::string(storedNameOf(site.kind))};
    const std::vector<SiteId> namesakes = namesakesOf(outline, name);
    return name.file + std::to_string(name.begin) + "-" + std::to_string(name.end) + " " +
           name.kind + " " + std::to_string(std::ranges::find(namesakes, id) - namesakes.begin()) +
           (number ? " " + std::to_string(*number) : "");
}

bool readCount(std::string_view text, std::uint32_t& count) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    return error == std::errc() && end == text.data() + text.size();
}

std::optional<SiteName> parseSiteName(const std::vector<std::string>& words) {
    if (words.size() != 3 && words.size() != 4) return {};
    const std::size_t start = words[0].rfind(':') + 1;
    const std::string_view span = std::string_view(words[0]).substr(start);
    const std::size_t dash = span.find('-');
    SiteName name{.file = words[0].substr(0, start), .kind = words[1]};
    if (dash == std::string_view::npos || !readCount(span.substr(0, dash), name.begin) ||
        !readCount(span.substr(dash + 1), name.end) || !readCount(words[2], name.nth) ||
        (words.size() == 4 && !readCount(words[3], name.number.emplace()))) {
        return {};
    }
    return name;
}

/// Version 1 had six numbers for each site: its file's index, BEGIN, END, its kind's ordinal, NTH,
/// and an iteration or a scalar. A scalar of 0 meant the whole value, unless a 1 followed it.
std::optional<std::vector<SiteName>> namesFromVersion1(const Outline& outline,
                                                       std::vector<double> numbers, bool arePins) {
    constexpr std::size_t kEach = 6;
    constexpr std::array kKinds{"expression", "declare",   "write", "return", "condition",
                                "argument",   "parameter", "jump",  "loop",   "part"};
    const bool isPart = !arePins && numbers.size() == kEach + 1 && numbers.back() == 1;
    if (isPart) numbers.pop_back();
    const auto isCount = [](double each) { return each >= 0 && each <= UINT32_MAX; };
    if (numbers.size() % kEach != 0 || !std::ranges::all_of(numbers, isCount)) return {};

    const std::vector<SourceFile>& files = outline.shader().files;
    std::vector<SiteName> names;
    for (std::size_t first = 0; first < numbers.size(); first += kEach) {
        const auto at = [&](std::size_t i) {
            return static_cast<std::uint32_t>(numbers[first + i]);
        };
        if (at(0) >= files.size() || at(3) >= kKinds.size()) return {};
        if (arePins && files[at(0)].role() == FileRole::Hidden) continue;
        names.push_back({filePrefix(outline, at(0)), at(1), at(2), kKinds.at(at(3)), at(4)});
        if (arePins || isPart || at(5) > 0) names.back().number = at(5);
    }
    return names;
}

struct StoredSite {
    SiteId site = kNoSite;
    std::optional<std::uint32_t> number;
};

/// None unless the shader has every one of them.
std::optional<std::vector<StoredSite>> readSites(const Outline& outline, std::string_view text,
                                                 bool arePins) {
    std::vector<SiteName> names;
    if (std::vector<double> numbers; !readNumbers(text, numbers)) {
        auto migrated = namesFromVersion1(outline, std::move(numbers), arePins);
        if (!migrated) return {};
        names = std::move(*migrated);
    } else {
        for (const std::string& entry : splitWords(text, ";")) {
            std::optional<SiteName> name = parseSiteName(splitWords(entry, " \t\r\n"));
            if (!name) return {};
            names.push_back(std::move(*name));
        }
    }
    std::vector<StoredSite> sites;
    for (const SiteName& name : names) {
        const std::vector<SiteId> namesakes = namesakesOf(outline, name);
        if (name.nth >= namesakes.size()) return {};
        sites.push_back({namesakes[name.nth], name.number});
    }
    return sites;
}

}  // namespace

std::string textOfChosenSite(const Outline& outline, const ChosenSite& chosen) {
    return textOfSite(outline, chosen.site, chosen.scalar);
}

std::string textOfPins(const Outline& outline, const std::vector<Pin>& pins) {
    std::string text;
    for (const Pin& pin : pins) {
        // A host's own call of the shader holds the whole run, and its text is ours to change.
        if (outline.site(pin.site).hidden) continue;
        text += (text.empty() ? "" : "; ") + textOfSite(outline, pin.site, pin.iteration);
    }
    return text;
}

Refusal readChosenSite(const Outline& outline, std::string_view text,
                       std::optional<ChosenSite>& chosen) {
    const auto sites = readSites(outline, text, false);
    if (!sites || sites->size() > 1) return kNoSuchSite;
    for (const auto& [site, scalar] : *sites) {
        if (scalar.value_or(0) >= outline.site(site).type.scalarCount()) return kNoSuchSite;
        chosen = ChosenSite{site, scalar};
    }
    return {};
}

Refusal readPins(const Outline& outline, std::string_view text, std::vector<Pin>& pins) {
    pins.clear();
    const auto sites = readSites(outline, text, true);
    if (!sites) return kNoSuchSite;
    for (const auto& [id, iteration] : *sites) {
        const Site& site = outline.site(id);
        if (!iteration || (!isCall(site) && site.kind != SiteKind::Loop)) return kNoSuchSite;
        pins.push_back({id, *iteration});
    }
    return {};
}

}  // namespace fragscope
