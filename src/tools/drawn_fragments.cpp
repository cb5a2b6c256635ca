#include "tools/drawn_fragments.h"

#include <algorithm>

namespace fragscope {
inline namespace deferred {
namespace {

constexpr std::size_t kMostFragmentsRun = 64;
constexpr std::uint64_t kMostOperationsOfFragments = 2'000'000;

double depthOf(const Winner& winner) {
    double z = 0;
    double w = 0;
    for (const Winner::Corner& corner : winner.corners) {
        for (const Trace::Input& output : corner.outputs) {
            if (output.variable->system != SystemValue::Position) continue;
            z += corner.weight * floatOf(output.value[2]);
            w += corner.weight * floatOf(output.value[3]);
        }
    }
    return z / w;
}

}  // namespace

DrawnFragment fragmentOf(const Trace& trace, const Inputs& inputs) {
    const Winner& winner = *trace.winner;
    return {winner.instance * inputs.mesh->primitiveCount() + winner.index, trace.color,
            depthOf(winner)};
}

std::optional<DrawnFragments> fragmentsUnder(Evaluator& evaluator, const Trace& trace,
                                             Inputs inputs) {
    DrawnFragments fragments;
    std::uint64_t operations = 0;
    Trace earlier;
    // The one that wins among the primitives before a winner was the last to be written before it.
    for (const Trace* run = &trace; run->winner && !run->discarded; run = &earlier) {
        fragments.insert(fragments.begin(), fragmentOf(*run, inputs));
        if (run->winner->others == 0) break;
        operations += run->operations;
        if (fragments.size() == kMostFragmentsRun || operations > kMostOperationsOfFragments)
            return {};
        inputs.draw.primitives = fragments[0].primitive;
        earlier = evaluator.probe(inputs, trace.pixel);
    }
    return fragments;
}

std::optional<PageMatch> matchOfFragments(const Capture& capture, const CapturedDraw& draw,
                                          Pixel pixel, const DrawnFragments& fragments) {
    std::vector<Texel> outputs(fragments.size());
    std::ranges::transform(fragments, outputs.begin(), &DrawnFragment::color);
    return matchWithPage(capture, draw, pixel, outputs);
}

std::optional<DrawnFragments> fragmentsThatPassed(const Capture& capture, Evaluator& evaluator,
                                                  Inputs inputs, Pixel pixel) {
    const CapturedDraw& draw = capture.draw(inputs.draw.number);
    const auto findAll = [&] {
        return fragmentsUnder(evaluator, evaluator.probe(inputs, pixel), inputs)
            .value_or(DrawnFragments());
    };
    const auto explains = [&](const DrawnFragments& some) {
        const std::optional<PageMatch> match = matchOfFragments(capture, draw, pixel, some);
        return match && match->agrees;
    };
    const DrawnFragments blended = draw.blending && draw.testsDepth ? findAll() : DrawnFragments();
    std::optional<DrawnFragments> most;
    for (const DrawnFragment& last : blended) {
        DrawnFragments some = blended;
        std::erase_if(some, [&](const DrawnFragment& each) {
            return draw.hidesNearer ? each.depth < last.depth : each.depth > last.depth;
        });
        if ((!most || some.size() > most->size()) && explains(some)) most = std::move(some);
    }
    if (most) return most;
    inputs.fixed.testsDepth = false;
    for (const DrawnFragment& each : findAll()) {
        if (explains({each})) return DrawnFragments{each};
    }
    return {};
}

}  // namespace deferred
}  // namespace fragscope
