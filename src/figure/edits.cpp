#include "figure/edits.h"
#include "figure/frame_commands.h"

#include <algorithm>
#include <cstdlib>

namespace fragscope {
inline namespace deferred {
namespace {

/// Where a byte went. Between the texts' common start and common end it stays where it was.
std::int64_t offsetAfterEdit(const std::string& before, const std::string& after,
                             std::uint32_t offset) {
    const auto kept =
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first -
        before.rbegin();
    const auto start =
        std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first -
        before.begin();
    const std::int64_t at = offset;
    if (at < start || at < std::ssize(before) - kept) return at;
    return at + std::ssize(after) - std::ssize(before);
}

std::string_view functionNameOf(const Site& site) {
    return site.function ? std::string_view(site.function->name) : std::string_view();
}

/// The same question, or none if its subject is gone.
ToolChoice toolAfterEdit(const Outline& before, const Outline& after, ToolChoice choice) {
    choice.item.reset();
    if (choice.subject) {
        choice.subject = siteAfterEdit(before, after, *choice.subject);
        if (!choice.subject ||
            !canBeSubject(*choice.tool, after, *choice.subject, choice.scalar.value_or(0)))
            return {};
    }
    if (choice.partner.value_or(kNoSite) != kNoSite) {
        choice.partner = siteAfterEdit(before, after, *choice.partner);
        if (choice.partner && !canBePartner(*choice.tool, after, *choice.partner))
            choice.partner.reset();
    }
    return choice;
}

TrailStop stopAfterEdit(const Outline& before, const Outline& after, TrailStop stop) {
    if (stop.chosen) {
        const std::optional<SiteId> site = siteAfterEdit(before, after, stop.chosen->site);
        if (site && stop.chosen->scalar.value_or(0) < after.site(*site).type.scalarCount()) {
            stop.chosen->site = *site;
        } else {
            stop.chosen.reset();
        }
    }
    stop.tool = toolAfterEdit(before, after, stop.tool);
    for (Pin& pin : stop.pins) pin.site = siteAfterEdit(before, after, pin.site).value_or(kNoSite);
    std::erase_if(stop.pins, [](const Pin& pin) { return pin.site == kNoSite; });
    return stop;
}

[[gnu::noinline]] void moveSites(const GoodPasses& before, const GoodPasses& after,
                                 const GoodPass& from, FigureState& state) {
    const GoodPass& to = after.named(state.pass);
    TrailStop now =
        stopAfterEdit(from.good->outline, to.good->outline, {state.tool, state.chosen, state.pins});
    if (state.chosen && !now.chosen) state.channel.reset();
    state.tool = now.tool;
    state.chosen = now.chosen;
    state.pins = std::move(now.pins);
    // Moving a stop takes a search of the text, and this happens at every key.
    constexpr std::size_t kStopsKept = 10;
    if (state.trail.size() > kStopsKept)
        state.trail.erase(state.trail.begin() + 1, state.trail.end() - (kStopsKept - 1));
    for (TrailStop& stop : state.trail) {
        if (stop.draw != state.draw.number) {
            // That draw may have the edited shader, or another.
            stop = {{stop.tool.subject ? nullptr : stop.tool.tool},
                    {},
                    {},
                    stop.pass,
                    stop.place,
                    stop.draw};
            continue;
        }
        const GoodPass& own = before.named(stop.pass);
        if (!after.find(own.name)) {
            state.trail.clear();
            break;
        }
        stop =
            stopAfterEdit(own.good->outline, after.named(own.name).good->outline, std::move(stop));
    }
}

}  // namespace
}  // namespace deferred

bool namesSites(const FigureState& state) {
    const ToolChoice& asked = state.tool;
    return state.chosen || !state.pins.empty() || !state.trail.empty() || asked.subject ||
           asked.partner || asked.item;
}

FigureState stateAfterEdit(const GoodPasses& before, const GoodPasses& after, FigureState state) {
    const GoodPass& from = before.named(state.pass);
    leavePass(from, after.named(state.pass), state);  // The one on show may have come or gone.
    if (namesSites(state)) moveSites(before, after, from, state);
    return state;
}

std::optional<SiteId> siteAfterEdit(const Outline& before, const Outline& after, SiteId id) {
    const Site& old = before.site(id);
    const SourceFile& oldFile = before.shader().files[old.span.file];
    const std::vector<SourceFile>& files = after.shader().files;
    const auto file = old.span.file == 0
                          ? files.begin()
                          : std::ranges::find(files, oldFile.name(), &SourceFile::name);
    if (file == files.end()) return {};
    const auto fileIndex = static_cast<std::uint32_t>(file - files.begin());
    const std::int64_t expected = offsetAfterEdit(oldFile.text(), file->text(), old.span.begin);
    const std::string name = before.nameOf(id);
    const std::string_view oldLine = oldFile.lineText(before.lineOf(id).number);

    // Of the sites with its name, one on an unchanged line is best, and then the nearest.
    std::optional<SiteId> best;
    std::pair<bool, std::int64_t> bestCost;
    for (SiteId each = 0; each < after.program().sites.size(); ++each) {
        const Site& site = after.site(each);
        if (site.span.file != fileIndex || site.kind != old.kind) continue;
        if (functionNameOf(site) != functionNameOf(old) || after.nameOf(each) != name) continue;
        const std::int64_t distance = std::abs(site.span.begin - expected);
        const std::pair cost{distance != 0 && file->lineText(after.lineOf(each).number) != oldLine,
                             distance};
        if (!best || cost < bestCost) {
            best = each;
            bestCost = cost;
        }
    }
    if (best || old.kind == SiteKind::Loop || old.kind == SiteKind::Expression) return best;
    // It was renamed, or rewritten as something else.
    const std::int64_t lineStart =
        offsetAfterEdit(oldFile.text(), file->text(), oldFile.lineStart(before.lineOf(id).number));
    if (lineStart >= std::ssize(file->text())) return {};
    return after.siteOfLine({fileIndex, file->lineOf(static_cast<std::uint32_t>(lineStart))});
}

}  // namespace fragscope
