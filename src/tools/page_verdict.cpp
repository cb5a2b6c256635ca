#include "tools/page_verdict.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "capture/writers.h"
#include "inspect/format.h"

namespace fragscope {
inline namespace deferred {
namespace {

using Verdict = PageVerdict::Kind;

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

constexpr const char* kOnlyAPart = "only a part of the draw is on show";

PageVerdict notCompared(const std::string& why) {
    return {Verdict::Unchecked, "This is not compared with the page: " + why + "."};
}

std::string noteOnWriter(const Capture& capture, const CapturedDraw& draw, Pixel pixel) {
    const auto writer = lastWriter(capture, capture.steps.size(), draw.target, pixel);
    return writer ? " Draw " + std::to_string(writer->draw) + " wrote it last." : "";
}

PageVerdict verdictOnCoverage(const Capture& capture, const CapturedDraw& draw, const Trace& trace,
                              Fate fate) {
    const bool isKept = trace.covered && !trace.discarded;
    if (!isKept && fate == Fate::Untouched)
        return {Verdict::Untouched, "The draw leaves this pixel alone, as it did on the page." +
                                        noteOnWriter(capture, draw, trace.pixel)};
    const std::string text =
        isKept ? "On the page, the draw left this pixel alone."
               : std::string("On the page the draw reached this pixel, but here ") +
                     (trace.covered ? "it is discarded." : "nothing covers it.");
    if (!isAtRim(draw, trace.pixel)) return {Verdict::Differs, text};
    return {Verdict::AtEdge, text + " It is at an edge, where drivers differ."};
}

/// Why a difference may be no fault. Empty if the pixel is well inside its triangle.
std::string excuseOfEdge(const Capture& capture, const CapturedDraw& draw, const Trace& trace) {
    const double gap = distanceToOutline(*trace.winner, trace.pixel);
    if (capture.targets[draw.target].isMultisampled &&
        (gap < kReachOfSamples || isAtRim(draw, trace.pixel)))
        return " The page smooths the edge that crosses this pixel.";
    return gap < kReachOfRounding ? " It is on an edge, where drivers differ." : "";
}

bool readsAnisotropically(const Trace& trace, const Inputs& inputs) {
    return std::ranges::any_of(trace.reads, [&](const Trace::Read& read) {
        return read.texture < inputs.textures.size() &&
               inputs.textures[read.texture].sampling.fine.anisotropy > 1;
    });
}

bool isAmong(const DrawnFragments& fragments, const DrawnFragment& one) {
    return std::ranges::count(fragments, one.primitive, &DrawnFragment::primitive) > 0;
}

PageVerdict verdictOnSome(const Capture& capture, const CapturedDraw& draw, Pixel pixel,
                          const DrawnFragments& passed, const DrawnFragment& own) {
    const std::optional<PageMatch> match = matchOfFragments(capture, draw, pixel, passed);
    const std::string page = "page's " + textOfTexel(match->page);
    if (isAmong(passed, own)) {
        return {Verdict::Agrees,
                "The output matches the " + page + " if " + testsOf(draw) + " let only " +
                    std::to_string(passed.size()) + " of its fragments here through.",
                match, passed};
    }
    return {Verdict::Hidden,
            "The " + page + " is what the draw gives without this fragment, as if " +
                testsOf(draw) + " hid it.",
            match, passed};
}

/// `top` is the run of the whole draw, and `own` the fragment on show.
PageVerdict verdictOnColor(const Capture& capture, Evaluator& evaluator, const Trace& top,
                           const Inputs& inputs, const DrawnFragment& own) {
    const CapturedDraw& draw = capture.draw(inputs.draw.number);
    if (!top.winner) return notCompared(kOnlyAPart);
    const std::optional<DrawnFragments> all = draw.blending
                                                  ? fragmentsUnder(evaluator, top, inputs)
                                                  : DrawnFragments{fragmentOf(top, inputs)};
    if (!all) return notCompared("the draw blends too many fragments here");
    const std::optional<PageMatch> match = matchOfFragments(capture, draw, top.pixel, *all);
    if (!match) return notCompared("its target or its blending was not captured");
    const std::string excuse = match->agrees ? "" : excuseOfEdge(capture, draw, top);
    const bool mayHideSome = top.winner->others > 0 && (draw.testsDepth || draw.testsStencil);
    if (!match->agrees && excuse.empty() && mayHideSome) {
        if (const auto passed = fragmentsThatPassed(capture, evaluator, inputs, top.pixel))
            return verdictOnSome(capture, draw, top.pixel, *passed, own);
    }
    if (!isAmong(*all, own)) return notCompared(kOnlyAPart);

    const std::string blended = !draw.blending || match->expected == own.color ? ""
                                : all->size() == 1 ? " once it is blended"
                                                   : " once its " + std::to_string(all->size()) +
                                                         " fragments here are blended";
    const std::string page = textOfTexel(match->page);
    if (match->agrees) {
        return {Verdict::Agrees, "The output matches the page's " + page + blended + ".", match,
                *all};
    }
    std::string text = "The page drew " + page + ", but this gives " +
                       textOfTexel(match->expected) + blended + "." + excuse;
    if (excuse.empty() && readsAnisotropically(top, inputs))
        text += " It filters a texture anisotropically, which each driver does its own way.";
    return {excuse.empty() ? Verdict::Differs : Verdict::AtEdge, text, match, *all};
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

PageVerdict verdictOn(const Capture& capture, Evaluator& evaluator, const Trace& trace,
                      const Inputs& inputs) {
    const CapturedDraw& draw = capture.draw(inputs.draw.number);
    const Fate fate = draw.fateAt(trace.pixel);
    const bool isKept = trace.winner && !trace.discarded;
    Inputs whole = inputs;
    whole.draw.primitives = DrawChoice().primitives;
    const bool isPart = whole.draw != inputs.draw;
    if (isPart && !(isKept && fate == Fate::Written)) return notCompared(kOnlyAPart);
    if (trace.exhausted) return notCompared("the run never finished");
    if (!draw.mesh && fate != Fate::Untouched) return notCompared("the mesh was not captured");
    if (!isKept || fate == Fate::Untouched) return verdictOnCoverage(capture, draw, trace, fate);
    if (fate == Fate::Hidden) {
        return {Verdict::Hidden, "On the page, " + testsOf(draw) + " hid the draw at this pixel." +
                                     noteOnWriter(capture, draw, trace.pixel)};
    }
    if (!draw.writesColor()) return notCompared("the draw writes no colour");
    if (!draw.showsColor()) return notCompared("its first output goes to no target");
    const DrawnFragment own = fragmentOf(trace, inputs);
    return isPart
               ? verdictOnColor(capture, evaluator, evaluator.probe(whole, trace.pixel), whole, own)
               : verdictOnColor(capture, evaluator, trace, whole, own);
}

}  // namespace deferred
}  // namespace fragscope
