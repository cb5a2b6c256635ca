#include "inspect/gpu_comparison.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "inspect/format.h"
#include "inspect/hazards.h"
#include "inspect/why.h"
#include "program/builtins.h"

namespace fragscope {
namespace {

/// SwiftShader's sine is off by up to 2e-4, so from here on `fract` of it is off by a fiftieth.
constexpr double kHashFactor = 100;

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

}  // namespace

std::string_view verdictName(GpuVerdict verdict) {
    constexpr std::array kNames{"agrees", "agrees-so-far", "differs", "color-differs",
                                "unreliable"};
    return kNames.at(static_cast<std::size_t>(verdict));
}

std::string_view causeName(DifferenceCause cause) {
    constexpr std::array kNames{"sine-hash", "undefined", "derivative",
                                "texture",   "threshold", "precision"};
    return kNames.at(static_cast<std::size_t>(cause));
}

std::span<const Word> partWrittenBy(const Outline& outline, const GpuTrace& gpu, std::size_t step) {
    const bool follows = step + 1 < gpu.steps.size() &&
                         gpu.steps[step + 1].site == outline.program().partOf(gpu.steps[step].site);
    return follows ? gpu.steps[step + 1].value : std::span<const Word>();
}

GpuComparison compareWithGpu(const Outline& outline, const Trace& cpu, const GpuTrace& gpu) {
    GpuComparison result;
    std::vector<EventId> cpuSteps;
    for (EventId event = 0; event < (cpu.truncated ? cpu.cut : cpu.events.size()); ++event) {
        if (outline.site(cpu.events[event].site).isStep()) cpuSteps.push_back(event);
    }
    std::vector<const GpuTrace::Step*> gpuSteps;
    for (const GpuTrace::Step& step : gpu.steps) {
        if (outline.site(step.site).isStep()) gpuSteps.push_back(&step);
    }

    std::optional<Disagreement> disagreement;
    const std::size_t common = std::min(cpuSteps.size(), gpuSteps.size());
    std::size_t& at = result.comparedSteps;
    for (; at < common && cpu.events[cpuSteps[at]].site == gpuSteps[at]->site; ++at) {
        // The part comes first, since it may lie beyond what the GPU records of a large variable.
        const auto part = partWrittenBy(outline, gpu, gpuSteps[at] - gpu.steps.data());
        if (!part.empty()) disagreement = disagreementAt(outline, cpu, cpuSteps[at] + 1, part);
        if (!disagreement) {
            disagreement = disagreementAt(outline, cpu, cpuSteps[at], gpuSteps[at]->value);
        }
        if (disagreement) break;
    }
    const bool cpuComplete = !cpu.truncated && !cpu.exhausted;
    const bool gpuComplete = gpu.complete && !gpu.exhausted;
    const bool parted = at < common || (at < cpuSteps.size() && gpuComplete) ||
                        (at < gpuSteps.size() && cpuComplete);

    const std::string compared = countOf(at, "step");
    if (parted && !cpuSteps.empty()) {
        const EventId event = cpuSteps[std::min(at, cpuSteps.size() - 1)];
        GpuComparison::Difference& difference =
            result.difference.emplace(GpuComparison::Difference{});
        difference.site = cpu.events[event].site;
        difference.event = event;
        difference.cpu.assign(cpu.valueOf(event).begin(), cpu.valueOf(event).end());
        if (disagreement) difference.gpu = gpuSteps[at]->value;
        CauseFinder(outline, cpu).explain(difference, disagreement);
        result.verdict = GpuVerdict::Differs;
        result.summary = "GPU differs at " + outline.describe(outline.lineOf(difference.site));
        result.detail = differenceText(outline, difference, disagreement);
    } else if (!cpu.exhausted && !gpu.exhausted &&
               !std::ranges::equal(cpu.color, gpu.color, floatsAgree)) {
        result.verdict = GpuVerdict::ColorDiffers;
        result.summary = "GPU's colour differs";
        result.detail = "The GPU drew " + colorText(gpu.color) + " and the CPU " +
                        colorText(cpu.color) + ", though the " + compared + " compared agree.";
    } else if (gpu.colorChanged) {
        result.verdict = GpuVerdict::Unreliable;
        result.summary = "GPU check unsure";
        result.detail = "The " + compared + " compared agree.";
    } else if (!gpuComplete || !cpuComplete) {
        result.verdict = GpuVerdict::AgreesSoFar;
        result.summary = "GPU agrees so far";
        result.detail = "The first " + compared + " agree.";
    } else {
        result.summary = "GPU agrees";
        result.detail = cpu.covered
                            ? "The colour and all " + compared + " are within 0.1% of the CPU's."
                            : "Neither draws this pixel.";
    }

    if (!parted && (!gpuComplete || !cpuComplete) && at > 0) {
        result.detail += " The comparison stops at " +
                         outline.describe(outline.lineOf(gpuSteps[at - 1]->site)) + ".";
    }
    if (gpu.exhausted) result.detail += " The GPU ran out of its loop budget at this pixel.";
    if (gpu.colorChanged) {
        result.detail +=
            " Recording the steps changed the GPU's colour, so they may not be what it really "
            "draws with.";
    }
    return result;
}

}  // namespace fragscope
