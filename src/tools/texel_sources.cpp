#include "tools/texel_sources.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>

#include "inspect/format.h"
#include "program/pass.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr std::size_t kMostTexelsOffered = 9;
constexpr int kMostRunsExplained = 256;

/// Later runs come first, so that each is explained once, for all who read it.
auto orderOfRun(const Place& place) {
    return std::tuple(-place.frame, -place.draw.number, -rankOfPass(place.pass).value_or(0),
                      place.face, place.pixel.y, place.pixel.x);
}

using SourcesByRun = std::map<decltype(orderOfRun({})), TexelSource>;

void addSource(const TexelSource& source, SourcesByRun& sources) {
    TexelSource& known = sources.try_emplace(orderOfRun(source.place), source.place).first->second;
    known.weight += source.weight;
    known.channels |= source.channels;
}

}  // namespace

std::vector<TexelSource> texelSourcesOf(const Past& past, const Outline& outline, const Probed& run,
                                        std::span<const Cell> cells) {
    std::map<EventId, std::uint8_t> channelsByRead;
    for (const Cell cell : cells) channelsByRead[cell.event] |= 1U << (cell.scalar % 4);
    const Place here = placeOf(outline, run);
    SourcesByRun sources;
    for (const auto& [event, channels] : channelsByRead) {
        const Trace::Read* read = run.trace.readAt(event);
        if (!read) continue;
        for (const WeightedTexel& texel : run.trace.texelsOf(*read)) {
            const bool isFinite =
                std::ranges::all_of(texel.value, [](float each) { return std::isfinite(each); });
            const std::optional<Place> writer =
                past.writerOf(here, run.inputs, read->texture, texel);
            if (writer && (texel.weight > 0 || !isFinite))
                addSource({*writer, texel.weight, channels}, sources);
        }
    }
    std::vector<TexelSource> list;
    list.reserve(sources.size());
    for (const auto& [order, source] : sources) list.push_back(source);
    std::ranges::stable_sort(list, std::greater(), &TexelSource::weight);
    return list;
}

void offerTexelSources(const Situation& now, std::span<const Cell> cells, const ToolKind* tool,
                       ToolView& view) {
    if (!now.past) return;
    std::vector<TexelSource> sources = texelSourcesOf(*now.past, now.outline, *now.probed, cells);
    const auto isTooEarly = [&](const TexelSource& source) {
        return source.place.frame < now.past->firstFrame();
    };
    if (const auto early = std::ranges::find_if(sources, isTooEarly); early != sources.end()) {
        view.text += " What it reads of " + early->place.pass +
                     (early->place.frame < 0 ? " is the zeros that a buffer starts with."
                                             : " was drawn by other text.");
    }
    std::erase_if(sources, isTooEarly);
    if (sources.size() > kMostTexelsOffered) {
        view.text += " It reads " + countOf(sources.size(), "texel") +
                     (now.past->capture() ? " of render targets" : " of buffers") +
                     ", of which the weightiest are listed.";
        sources.resize(kMostTexelsOffered);
    }
    for (const TexelSource& source : sources) {
        ToolOption& item =
            view.items.emplace_back(ToolOption{"← " + describePlace(source.place), {tool}});
        item.place = source.place;
        if (!tool || source.channels == kAllChannels) continue;
        if (std::has_single_bit(source.channels)) {
            item.choice.scalar = std::countr_zero(source.channels);
        } else {
            item.choice.channels = source.channels;
        }
    }
}

std::vector<FeedingLine> whyAcrossPasses(const Outline& outline, const Probed& run,
                                         const Past& past) {
    const int earliest = std::max(run.inputs.frameNumber - 1, past.firstFrame());
    SourcesByRun waiting;
    const auto goOnFrom = [&](const Outline& own, const Probed& probed, const Why& why) {
        for (const TexelSource& source : texelSourcesOf(past, own, probed, why.reads)) {
            if (source.place.frame >= earliest) addSource(source, waiting);
        }
    };
    goOnFrom(outline, run, whyOutput(Dataflow(outline, run.trace)));

    std::set<FeedingLine> lines;
    std::map<std::string, int> runsByPass;
    for (PlaceProber prober(past); !waiting.empty();) {
        const TexelSource source = waiting.extract(waiting.begin()).mapped();
        if (++runsByPass[passOf(source.place)] > kMostRunsExplained) continue;
        while (!prober.advanceTo(source.place, {INFINITY})) {
        }
        const Outline& own = prober.moment().outline;
        const Dataflow dataflow(own, prober.run()->trace);
        const Why why = whyOutput(dataflow, source.channels);
        for (const Line line : why.lines) {
            const SourceFile& file = own.shader().files[line.file];
            lines.insert({passOf(source.place), file.name(), line.number,
                          std::string(file.lineText(line.number))});
        }
        goOnFrom(own, *prober.run(), why);
    }
    return {lines.begin(), lines.end()};
}

}  // namespace deferred
}  // namespace fragscope
