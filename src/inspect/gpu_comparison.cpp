#include "inspect/gpu_comparison.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "draw/raster.h"
#include "inspect/format.h"
#include "inspect/hazards.h"
#include "inspect/why.h"
#include "program/builtins.h"

namespace fragscope {
namespace {

/// SwiftShader's sine is off by up to 2e-4, so from here on `fract` of it is off by a fiftieth.
constexpr double kHashFactor = 100;
constexpr float kSameColor = 1.0F / 255;

/// The first scalar of an event's value on which the two runs disagree.
struct Disagreement {
    EventId event = 0;
    SiteId site = kNoSite;
    std::uint32_t scalar = 0;
    std::span<const Word> cpu;
    std::span<const Word> gpu;
};

std::optional<Disagreement> disagreementAt(const Outline& outline, const Trace& trace,
                                           EventId event, std::span<const Word> gpu) {
    const SiteId site = trace.events[event].site;
    const std::span<const Word> cpu = trace.valueOf(event);
    for (std::uint32_t i = 0; i < std::min(cpu.size(), gpu.size()); ++i) {
        const Base base = outline.site(site).type.baseAt(i);
        const bool agree =
            base == Base::Float
                ? floatsAgree(floatOf(cpu[i]), floatOf(gpu[i]))
                : base == Base::Sampler || numberOf(base, cpu[i]) == numberOf(base, gpu[i]);
        if (!agree) return Disagreement{event, site, i, cpu, gpu};
    }
    return std::nullopt;
}

Edge edgeOf(const Expr& expr) {
    if (expr.op >= Operator::Less && expr.op <= Operator::NotEqual) return Edge::AtEqualOperands;
    if (expr.kind == ExprKind::Construct && expr.type.base == Base::Int)
        return Edge::AtWholeNumbers;
    return behaviorOf(expr).edge;
}

/// For one component of the first operand and of the last.
bool isNearEdge(Edge edge, float first, float last) {
    switch (edge) {
        case Edge::Nowhere: return false;
        case Edge::AtZero: return floatsAgree(first, 0);
        case Edge::AtWholeNumbers: return floatsAgree(first - std::round(first), 0);
        case Edge::AtHalves: return floatsAgree(first - std::floor(first), 0.5F);
        case Edge::AtEqualOperands: return floatsAgree(first, last);
        case Edge::AtMultiples: return floatsAgree(first / last - std::round(first / last), 0);
    }
    return false;
}

/// Looks for the likely cause among what fed the step, latest first.
class CauseFinder {
public:
    CauseFinder(const Outline& outline, const Trace& trace) : dataflow_(outline, trace) {}

    void explain(GpuComparison::Difference& difference, const std::optional<Disagreement>& at) {
        const Trace& trace = dataflow_.trace();
        const Why why =
            at ? whyValue(dataflow_, at->event, at->scalar) : whyValue(dataflow_, difference.event);
        std::vector<const HazardEvent*> hazards(trace.events.size());
        for (const HazardEvent& hazard : trace.hazards) {
            if (hazard.event < hazards.size() && !isMild(hazard.kind))
                hazards[hazard.event] = &hazard;
        }
        for (EventId event = difference.event + 1; event-- > 0;) {
            if (!why.events[event] || !recognise(event, hazards[event], difference)) continue;
            const Outline& outline = dataflow_.outline();
            if (const Line line = outline.lineOf(trace.events[event].site);
                line != outline.lineOf(difference.site)) {
                difference.explanation += " (" + outline.describe(line) + ")";
            }
            return;
        }
        difference.cause = DifferenceCause::Precision;
        difference.explanation =
            "low precision: drivers round differently, and this step magnifies it";
    }

private:
    bool recognise(EventId event, const HazardEvent* hazard,
                   GpuComparison::Difference& difference) {
        const Site& site = dataflow_.siteOf(event);
        if (site.kind != SiteKind::Expression) return false;
        const Expr& expr = *site.expr;
        const std::uint16_t traits = expr.overload ? expr.overload->traits : 0;
        const auto found = [&](DifferenceCause cause, std::string explanation) {
            difference.cause = cause;
            difference.explanation = std::move(explanation);
            return true;
        };
        if (hazard) {
            return found(DifferenceCause::Undefined,
                         "undefined behaviour: " + std::string(hazardTitle(hazard->kind)));
        }
        const bool wraps = behaviorOf(expr).wraps;
        if (magnifiesSine(expr, event) || (wraps && magnifiesSine(*expr.operands[0], event))) {
            return found(DifferenceCause::SineHash,
                         "a sine hash: it magnifies the last bits of a sine, which differ from "
                         "driver to driver");
        }
        if ((traits & kReadsTexture) != 0) {
            return found(
                DifferenceCause::Texture,
                "a texture read: drivers filter with few bits, and choose levels differently");
        }
        if ((traits & kReadsQuad) != 0) {
            return found(DifferenceCause::Derivative,
                         "a derivative: a driver may use one coarse value for a whole 2×2 quad, "
                         "and subtracting neighbours magnifies rounding");
        }
        return isOnThreshold(expr, event) &&
               found(DifferenceCause::Threshold,
                     "a close call: rounding put a value on the other side of a threshold");
    }

    /// Whether this multiplies a sine or a cosine by a large number.
    [[nodiscard]] bool magnifiesSine(const Expr& expr, EventId event) const {
        if (expr.op != Operator::Multiply) return false;
        for (std::size_t i = 0; i < 2; ++i) {
            const std::span<const Word> factor = dataflow_.operandValue(*expr.operands[i], event);
            if (!factor.empty() && std::abs(floatOf(factor[0])) >= kHashFactor &&
                isSine(dataflow_.latest(expr.operands[1 - i]->site, event))) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool isSine(EventId event) const {
        Feeds feeds;
        for (std::optional<Cell> cell = Cell{event}; cell && cell->event != kNoEvent;) {
            const Site& site = dataflow_.siteOf(cell->event);
            if (site.kind == SiteKind::Expression && site.expr->overload) {
                return behaviorOf(*site.expr).isSine;
            }
            dataflow_.feedsOf(*cell, feeds);
            if (!feeds.isCopy || feeds.cells.empty()) return false;
            cell = feeds.cells[0].variable ? dataflow_.lastWriter(feeds.cells[0]) : feeds.cells[0];
        }
        return false;
    }

    /// Whether a comparison or a rounding had an operand within the tolerance of its edge.
    [[nodiscard]] bool isOnThreshold(const Expr& expr, EventId event) const {
        if (expr.operands.empty() || expr.operands[0]->type.base != Base::Float) return false;
        const Edge edge = edgeOf(expr);
        const std::span<const Word> first = dataflow_.operandValue(*expr.operands.front(), event);
        const std::span<const Word> last = dataflow_.operandValue(*expr.operands.back(), event);
        if (first.empty() || last.empty()) return false;
        for (std::size_t i = 0; i < std::max(first.size(), last.size()); ++i) {
            if (isNearEdge(edge, floatOf(first[i % first.size()]),
                           floatOf(last[i % last.size()]))) {
                return true;
            }
        }
        return false;
    }

    Dataflow dataflow_;
};

std::string colorText(const std::array<float, 4>& color) {
    return formatBrief(Type::of(Base::Float, 4), std::bit_cast<std::array<Word, 4>>(color));
}

std::string differenceText(const Outline& outline, const GpuComparison::Difference& difference,
                           const std::optional<Disagreement>& disagreement) {
    const std::string place = outline.describe(outline.lineOf(difference.site));
    const std::string cause = " The likely cause is " + difference.explanation + ".";
    if (!disagreement) return "The GPU and the CPU take different paths at " + place + "." + cause;

    const Site& site = outline.site(disagreement->site);
    const ValuePart part = partHolding({"", site.type}, disagreement->scalar);
    std::string subject = "`" + outline.nameOf(disagreement->site) + part.name + "`";
    if (site.kind == SiteKind::Condition) subject = "the condition";
    if (site.kind == SiteKind::Return) {
        subject = (part.name.empty() ? "" : "`" + part.name + "` of ") + "the value returned";
    }
    const auto shown = [&](std::span<const Word> value) {
        value = value.subspan(part.firstScalar);
        return formatBrief(part.type,
                           value.first(std::min<std::size_t>(value.size(), part.type.rows)));
    };
    return "At " + place + ", " + subject + " is " + shown(disagreement->cpu) + " on the CPU and " +
           shown(disagreement->gpu) + " on the GPU." + cause;
}

std::vector<EventId> stepsBefore(const Program& program, const Trace& trace, EventId end) {
    std::vector<EventId> steps;
    for (EventId event = 0; event < end; ++event) {
        if (program.sites[trace.events[event].site].isStep()) steps.push_back(event);
    }
    return steps;
}

/// Between a run's colour and the drawn one, as a screen shows them.
float visibleGap(const Outline& outline, const Trace& run, const GpuTrace& gpu) {
    if (run.discarded != gpu.discarded || run.exhausted) return 1;
    return gapOnScreen(run.color, gpu.color, outline.ignoresAlpha());
}

/// Fills in the count of steps that agree and, if there is one, the first difference.
void findDifference(const Outline& outline, const Trace& cpu, const Trace& replayed,
                    GpuComparison& result) {
    const Program& program = outline.program();
    const std::vector<EventId> cpuSteps = stepsBefore(program, cpu, cpu.cut);
    const std::vector<EventId> gpuSteps =
        stepsBefore(program, replayed, std::min(replayed.replay->end, replayed.cut));
    const std::size_t common = std::min(cpuSteps.size(), gpuSteps.size());
    std::optional<Disagreement> disagreement;
    std::size_t& at = result.comparedSteps;
    for (; at < common; ++at) {
        const SiteId site = cpu.events[cpuSteps[at]].site;
        if (site != replayed.events[gpuSteps[at]].site) break;
        // A store's Part comes first, as it names the place that was written.
        for (const EventId after : {program.partOf(site) == kNoSite ? 0U : 1U, 0U}) {
            if (disagreement) break;
            disagreement = disagreementAt(outline, cpu, cpuSteps[at] + after,
                                          replayed.valueOf(gpuSteps[at] + after));
        }
        if (disagreement) break;
    }
    const bool gpuEnded = replayed.replay->whole && !replayed.truncated;
    const bool parted = at < common || (at < cpuSteps.size() && gpuEnded) ||
                        (at < gpuSteps.size() && !cpu.truncated && !cpu.exhausted);
    if (!parted || common == 0) return;

    GpuComparison::Difference& difference = result.difference.emplace(GpuComparison::Difference{});
    difference.event = cpuSteps[std::min(at, cpuSteps.size() - 1)];
    difference.gpuEvent = gpuSteps[std::min(at, gpuSteps.size() - 1)];
    difference.site = cpu.events[difference.event].site;
    const auto copyOf = [](std::span<const Word> value) {
        return std::vector(value.begin(), value.end());
    };
    difference.cpu = copyOf(cpu.valueOf(difference.event));
    if (disagreement) difference.gpu = copyOf(replayed.valueOf(difference.gpuEvent));
    CauseFinder(outline, cpu).explain(difference, disagreement);
    result.detail = differenceText(outline, difference, disagreement);
}

/// Sentences on why the replay may not be the whole of the run that made the pixel.
std::string caveatsOf(const Outline& outline, const Trace& replayed, const GpuTrace& gpu,
                      const GpuComparison& comparison) {
    std::string text;
    const Trace::Replay& replay = *replayed.replay;
    if (gpu.exhausted) text += " The GPU ran out of its loop budget at this pixel.";
    if (replay.strayed) {
        text += " The CPU could not follow the GPU's run.";
    } else if (replay.end < replayed.cut) {
        const std::string label = Occurrences(outline, replayed).labelOf(replay.end);
        text += " The GPU's values stop at " +
                outline.describe(outline.lineOf(replayed.events[replay.end].site)) +
                (label.empty() ? "" : " (" + label + ")") +
                ", and the CPU worked out the rest from there.";
    }
    if (replay.whole && !comparison.gpuMadePixel) {
        text +=
            gpu.colorChanged ? " Recording changed the GPU's colour: it drew " : " The GPU drew ";
        text += colorText(gpu.color) + ", and the recorded run ends in " +
                colorText(replayed.color) + ".";
    }
    return text;
}

}  // namespace

std::string_view verdictName(GpuVerdict verdict) {
    constexpr std::array kNames{"agrees",        "agrees-so-far", "differs",
                                "color-differs", "unreliable",    "other-primitive"};
    return kNames.at(static_cast<std::size_t>(verdict));
}

std::string_view causeName(DifferenceCause cause) {
    constexpr std::array kNames{"sine-hash", "undefined", "derivative",
                                "texture",   "threshold", "precision"};
    return kNames.at(static_cast<std::size_t>(cause));
}

GpuComparison compareWithGpu(const Outline& outline, const Trace& cpu, const Trace& replayed,
                             const GpuTrace& gpu) {
    GpuComparison result;
    if (!gpu.exhausted) {
        const float cpuGap = visibleGap(outline, cpu, gpu);
        result.gpuMadePixel =
            !replayed.replay->strayed && visibleGap(outline, replayed, gpu) <= kSameColor;
        result.cpuMadePixel = cpuGap <= kSameColor;
        result.colorDependsOnDriver = cpuGap > kVisibleGap && !cpu.exhausted;
    }
    const auto colorOf = [](const auto& run) {
        return run.discarded ? std::string("nothing") : colorText(run.color);
    };
    const std::string colors = "GPU drew " + colorOf(gpu) + " and the CPU " + colorOf(cpu);
    if (gpu.otherWinner) {
        result.verdict = GpuVerdict::OtherWinner;
        result.summary = "GPU drew another primitive";
        result.detail =
            "The pixel is on an edge, or where two surfaces meet, and the GPU decided it "
            "the other way. So its run was not recorded. The " +
            colors + ".";
        return result;
    }
    findDifference(outline, cpu, replayed, result);
    const std::string compared = countOf(result.comparedSteps, "step");
    if (result.difference) {
        result.verdict = GpuVerdict::Differs;
        result.summary =
            "GPU differs at " + outline.describe(outline.lineOf(result.difference->site));
        if (result.colorDependsOnDriver) {
            result.detail += " The " + colors + ", so other devices may draw it differently too.";
        } else if (!gpu.exhausted && !cpu.exhausted) {
            result.detail += " The two colours look the same.";
        }
    } else if (!cpu.exhausted && !gpu.exhausted &&
               !std::ranges::equal(cpu.color, gpu.color, floatsAgree)) {
        result.verdict = GpuVerdict::ColorDiffers;
        result.summary = "GPU's colour differs";
        result.detail = "The " + colors + ", though the " + compared + " compared agree.";
    } else if (gpu.colorChanged) {
        result.verdict = GpuVerdict::Unreliable;
        result.summary = "GPU check unsure";
        result.detail = "The " + compared + " compared agree, but recording changed the colour.";
    } else if (!replayed.replay->whole || cpu.truncated || cpu.exhausted) {
        result.verdict = GpuVerdict::AgreesSoFar;
        result.summary = "GPU agrees so far";
        result.detail = "The first " + compared + " agree.";
    } else {
        result.summary = "GPU agrees";
        result.detail = cpu.covered
                            ? "The colour and " +
                                  (result.comparedSteps == 1 ? "its step" : "all " + compared) +
                                  " are within 0.1% of the CPU's."
                            : "Neither draws this pixel.";
    }
    result.detail += caveatsOf(outline, replayed, gpu, result);
    return result;
}

GpuProbeRequest probeRequestFor(const Program& program, const Trace& cpu) {
    GpuProbeRequest request{cpu.pixel, recordsIn(program, cpu), cpu.operations};
    if (cpu.winner) {
        request.primitive = cpu.winner->index;
        request.instance = cpu.winner->instance;
    }
    return request;
}

std::uint64_t recordsIn(const Program& program, const Trace& trace,
                        std::optional<std::uint32_t> steps) {
    std::vector<std::uint32_t> runs = trace.runsBySite;
    if (steps) {
        std::ranges::fill(runs, 0);
        for (EventId event = 0; event < trace.cut && *steps > 0; ++event) {
            ++runs[trace.events[event].site];
            if (program.sites[trace.events[event].site].isStep()) --*steps;
        }
    }
    const std::vector<bool> recorded = recordedSites(program);
    std::uint64_t count = 0;
    for (SiteId site = 0; site < runs.size(); ++site) {
        if (recorded[site])
            count += std::uint64_t{runs[site]} * recordsFor(program.sites[site].type);
    }
    return count;
}

}  // namespace fragscope
