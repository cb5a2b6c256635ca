#include "tools/page_verdict.h"

#include <algorithm>
#include <cmath>

#include <bit>
#include "inspect/format.h"

namespace fragscope {
inline namespace deferred {
namespace {

using Verdict = PageVerdict::Kind;

constexpr std::size_t kMostFragmentsRun = 64;
constexpr std::uint64_t kMostOperationsOfFragments = 2'000'000;
/// From a pixel's centre: to its farthest sample, and as far as drivers round a corner.
constexpr double kReachOfSamples = 0.75;
constexpr double kReachOfRounding = 0.125;

double distanceToOutline(const Winner& winner, Pixel pixel) {
    double least = INFINITY;
    for (std::size_t at = 0; at < winner.outline.size(); ++at) {
        const auto [x, y] = winner.outline[at];
        const std::array<double, 2>& next = winner.outline[(at + 1) % winner.outline.size()];
        const std::array way{next[0] - x, next[1] - y};
        const std::array from{pixel.x + 0.5 - x, pixel.y + 0.5 - y};
        const double squared = way[0] * way[0] + way[1] * way[1];
        const double share =
            squared > 0 ? std::clamp((from[0] * way[0] + from[1] * way[1]) / squared, 0.0, 1.0) : 0;
        least = std::min(least, std::hypot(from[0] - share * way[0], from[1] - share * way[1]));
    }
    return least;
}

/// Whether the draw fared otherwise at some pixel beside it.
bool isAtRim(const CapturedDraw& draw, Pixel pixel) {
    for (int at = 0; at < 9; ++at) {
        const Pixel near{pixel.x + at % 3 - 1, pixel.y + at / 3 - 1};
        if (draw.fixed.scissor->holds(near) && draw.fateAt(near) != draw.fateAt(pixel)) return true;
    }
    return false;
}

PageVerdict verdictOnCoverage(const CapturedDraw& draw, const Trace& trace, Fate fate) {
    const bool isKept = trace.covered && !trace.discarded;
    if (!isKept && fate == Fate::Untouched)
        return {Verdict::Untouched, "The draw leaves this pixel alone, as it did on the page."};
    const std::string text =
        isKept ? "On the page, the draw left this pixel alone."
               : std::string("On the page the draw reached this pixel, but here ") +
                     (trace.covered ? "it is discarded." : "nothing covers it.");
    if (!isAtRim(draw, trace.pixel)) return {Verdict::Differs, text};
    return {Verdict::AtEdge, text + " It is at an edge, where drivers differ."};
}

}  // namespace

std::string_view PageVerdict::name() const {
    constexpr std::array kNames{"agrees", "differs", "at-edge", "hidden", "untouched", "unchecked"};
    return kNames.at(static_cast<std::size_t>(kind));
}

std::string textOfTexel(const Texel& texel) {
    return formatBrief(Type::of(Base::Float, 4), std::bit_cast<std::array<Word, 4>>(texel));
}

std::string testsOf(const CapturedDraw& draw) {
    return !draw.testsStencil ? "the depth test"
           : draw.testsDepth  ? "the depth or stencil test"
                              : "the stencil test";
}

std::optional<std::vector<DrawnFragment>> fragmentsUnder(Evaluator& evaluator, const Trace& trace,
                                                         Inputs inputs) {
    std::vector<DrawnFragment> fragments;
    std::uint64_t operations = 0;
    Trace earlier;
    // The one that wins among the primitives before a winner was the last to be written before it.
    for (const Trace* run = &trace; run->winner && !run->discarded; run = &earlier) {
        const Winner& winner = *run->winner;
        inputs.draw.primitives = winner.instance * inputs.mesh->primitiveCount() + winner.index;
        fragments.insert(fragments.begin(), {inputs.draw.primitives, run->color});
        if (winner.others == 0) break;
        operations += run->operations;
        if (fragments.size() == kMostFragmentsRun || operations > kMostOperationsOfFragments)
            return {};
        earlier = evaluator.probe(inputs, trace.pixel);
    }
    return fragments;
}

PageVerdict verdictOn(const Capture& capture, Evaluator& evaluator, const Trace& trace,
                      const Inputs& inputs) {
    const CapturedDraw& draw = capture.draw(inputs.draw.number);
    const Fate fate = draw.fateAt(trace.pixel);
    const auto unchecked = [](const std::string& why) {
        return PageVerdict{Verdict::Unchecked, "This is not compared with the page: " + why + "."};
    };
    if (inputs.draw.primitives != DrawChoice().primitives)
        return unchecked("only a part of the draw is on show");
    if (trace.exhausted) return unchecked("the run never finished");
    if (!draw.mesh && fate != Fate::Untouched) return unchecked("the mesh was not captured");
    if (!trace.winner || trace.discarded || fate == Fate::Untouched)
        return verdictOnCoverage(draw, trace, fate);
    if (fate == Fate::Hidden)
        return {Verdict::Hidden, "On the page, " + testsOf(draw) + " hid the draw at this pixel."};
    if (!draw.writesColor()) return unchecked("the draw writes no colour");

    std::vector<Texel> outputs{trace.color};
    if (draw.blending && trace.winner->others > 0) {
        const auto fragments = fragmentsUnder(evaluator, trace, inputs);
        if (!fragments) return unchecked("the draw blends too many fragments here");
        outputs.resize(fragments->size());
        std::ranges::transform(*fragments, outputs.begin(), &DrawnFragment::color);
    }
    const std::optional<PageMatch> match = matchWithPage(capture, draw, trace.pixel, outputs);
    if (!match) return unchecked("its target or its blending was not captured");
    const bool isMixed = draw.blending && match->expected != trace.color;
    const std::string blended =
        !isMixed ? ""
        : outputs.size() == 1
            ? " once it is blended"
            : " once its " + std::to_string(outputs.size()) + " fragments here are blended";
    const std::string page = textOfTexel(match->page);
    if (match->agrees)
        return {Verdict::Agrees, "The output matches the page's " + page + blended + ".", match};
    const std::string text = "The page drew " + page + ", but this gives " +
                             textOfTexel(match->expected) + blended + ".";
    const bool isSmoothed = capture.targets[draw.target].isMultisampled;
    const double gap = distanceToOutline(*trace.winner, trace.pixel);
    if (isSmoothed && (gap < kReachOfSamples || isAtRim(draw, trace.pixel)))
        return {Verdict::AtEdge, text + " The page smooths the edge that crosses this pixel.",
                match};
    if (gap < kReachOfRounding)
        return {Verdict::AtEdge, text + " It is on an edge, where drivers differ.", match};
    const bool isStretched = std::ranges::any_of(trace.reads, [&](const Trace::Read& read) {
        return read.texture < inputs.textures.size() &&
               inputs.textures[read.texture].sampling.fine.anisotropy > 1;
    });
    return {
        Verdict::Differs,
        text + (isStretched
                    ? " It filters a texture anisotropically, which each driver does its own way."
                    : ""),
        match};
}

}  // namespace deferred
}  // namespace fragscope
