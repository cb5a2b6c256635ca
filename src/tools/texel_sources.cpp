#include "tools/texel_sources.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <ranges>
#include <set>

#include "inspect/format.h"
#include "program/pass.h"
#include "tools/page_verdict.h"
#include "tools/panel_parts.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr std::size_t kMostTexelsOffered = 9;
constexpr int kMostRunsExplained = 256;

/// Later runs come first, so that each is explained once, for all who read it.
auto orderOfRun(const RunOutput& written) {
    const Place& place = written.place;
    return std::tuple(-place.frame, -place.draw.number, ~place.draw.primitives,
                      -rankOfPass(place.pass).value_or(0), place.face, place.pixel.y, place.pixel.x,
                      written.output);
}

using SourcesByRun = std::map<decltype(orderOfRun({})), TexelSource>;

void addSource(const TexelSource& source, SourcesByRun& sources) {
    TexelSource& known =
        sources.try_emplace(orderOfRun(source), TexelSource{{source.place, source.output}})
            .first->second;
    known.weight += source.weight;
    known.channels |= source.channels;
}

/// The channels of what was at the pixel that still count once the fragment is written, and those
/// that the fragment can change.
std::pair<Channels, Channels> effectOf(const Capture& capture, const CapturedDraw& draw,
                                       const Texel& fragment) {
    constexpr Texel kWhite{1, 1, 1, 1};
    const Texel overBlack = writtenOver(capture, draw, fragment, {});
    const Texel overWhite = writtenOver(capture, draw, fragment, kWhite);
    Channels kept = 0;
    Channels changed = 0;
    for (std::size_t at = 0; at < kWhite.size(); ++at) {
        if (std::islessgreater(overBlack[at], overWhite[at])) kept |= 1U << at;
        if (draw.bits[at] > 0 && (overBlack[at] != 0 || overWhite[at] != 1)) changed |= 1U << at;
    }
    return {kept, changed};
}

/// An earlier fragment of the same draw, or else an earlier draw. None if it is covered whole.
std::optional<TexelSource> sourceUnder(const Capture& capture, Evaluator& evaluator,
                                       const Probed& run, Place place, Channels channels) {
    const CapturedDraw& draw = capture.draw(place.draw.number);
    channels &= effectOf(capture, draw, run.trace.color).first;
    if (channels == 0) return {};
    const PageVerdict verdict = verdictOn(capture, evaluator, run.trace, run.inputs);
    if (verdict.passed.empty()) return {};
    const std::uint32_t own = fragmentOf(run.trace, run.inputs).primitive;
    for (const DrawnFragment& each : verdict.passed | std::views::reverse) {
        if (each.primitive >= own || (effectOf(capture, draw, each.color).second & channels) == 0)
            continue;
        place.draw.primitives = each.primitive + 1;
        return TexelSource{{place}, 1, channels};
    }
    const std::optional<DrawnPixel> writer =
        lastWriter(capture, draw.step, draw.target, place.pixel);
    if (!writer) return {};
    return TexelSource{outputOf(*writer, place.frame), 1, channels};
}

ToolOption optionForSource(std::string label, const TexelSource& source, const ToolKind* tool) {
    ToolOption item{std::move(label), {tool}};
    item.place = source.place;
    if (tool) item.choice.output = source.output;
    if (!tool || source.channels == kAllChannels || source.output == kDepthOutput) return item;
    if (std::has_single_bit(source.channels)) {
        item.choice.scalar = std::countr_zero(source.channels);
    } else {
        item.choice.channels = source.channels;
    }
    return item;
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
            const std::optional<RunOutput> writer =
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
        const std::string part = source.output == 0 ? ""
                                 : source.output == kDepthOutput
                                     ? "the depth of "
                                     : "output " + std::to_string(source.output) + " of ";
        view.items.push_back(
            optionForSource("← " + part + describePlace(source.place), source, tool));
    }
}

void offerWhatIsUnder(const Situation& now, ToolView& view) {
    const Capture* capture = now.past ? now.past->capture() : nullptr;
    const Trace& trace = now.probed->trace;
    if (!capture || now.place.pass == kVertexPass || !trace.winner || trace.discarded) return;
    const Place here = placeOf(now.outline, *now.probed);
    const CapturedDraw& draw = capture->draw(here.draw.number);
    const Channels channels = channelsAskedOf(now.asked);
    if (draw.showsColor() && (effectOf(*capture, draw, trace.color).second & channels) == 0)
        view.text += " It leaves the target as it was.";
    const auto under = sourceUnder(*capture, now.evaluator, *now.probed, here, channels);
    if (!under) return;
    const DrawChoice lower = under->place.draw;
    const std::string name = lower.number == here.draw.number
                                 ? std::string(nameOfOne(now.inputs.mesh->primitive)) + " " +
                                       std::to_string(lower.primitives - 1)
                                 : "draw " + std::to_string(lower.number);
    view.items.push_back(optionForSource("Under it: " + name, *under, now.asked.tool));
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
        const Capture* capture = source.output == 0 ? past.capture() : nullptr;
        const Channels masked = capture ? capture->draw(source.place.draw.number).masked : 0;
        const Why why = whyOutput(dataflow, source.channels & ~masked, source.output);
        if (const auto under = capture ? sourceUnder(*capture, prober.moment().evaluator,
                                                     *prober.run(), source.place, source.channels)
                                       : std::nullopt)
            addSource(*under, waiting);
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
