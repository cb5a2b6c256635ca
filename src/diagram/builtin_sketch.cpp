#include "diagram/builtin_sketch.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "diagram/curve_chart.h"
#include "diagram/pen.h"
#include "program/expansion.h"
#include "program/literal_text.h"

namespace fragscope {
namespace {

constexpr glm::dvec2 kSketchPx{290, 170};
constexpr int kCurveSteps = 240;
constexpr std::size_t kLongestName = 16;

/// One run of a built-in.
struct BuiltinCall {
    const Expr& expr;
    std::vector<std::span<const Word>> words{};
    std::vector<std::string> names{};
    glm::dvec4 result{0};

    [[nodiscard]] glm::dvec4 argument(std::size_t index) const {
        return numbersOf(expr.operands[index]->type.base, words[index]);
    }
    /// A scalar argument serves every component.
    [[nodiscard]] double number(std::size_t index, int component) const {
        return argument(index)[words[index].size() == 1 ? 0 : component];
    }
};

std::optional<BuiltinCall> callAt(const ProbedRun& run, const Expr& expr, EventId event) {
    BuiltinCall call{expr};
    call.result = numbersOf(expr.type.base, run.trace().valueOf(event));
    for (const Expr* operand : expr.operands) {
        std::span<const Word> words = constantOf(*operand);
        for (EventId id = event; words.empty() && id-- > 0;) {
            if (run.trace().events[id].site == operand->site) words = run.trace().valueOf(id);
        }
        if (words.empty() || operand->type.base == Base::Bool) return {};
        const std::string text = run.outline().nameOf(operand->site);
        // What a macro made has the span of the whole call.
        const bool isOwn = text.size() <= kLongestName && operand->span != expr.span;
        const bool isNumber = text.find_first_not_of("-.0123456789") == std::string::npos;
        call.names.emplace_back(
            isOwn && !isNumber ? text : expr.overload->parameters[call.words.size()].name);
        call.words.push_back(words);
    }
    return call;
}

// Curves.

/// In `step(dist, 0.0)` it is the edge that varies.
std::size_t sweptOperand(const Expr& expr) {
    const std::size_t usual = behaviorOf(expr).curveOperand;
    if (expr.operands.size() != 2 || constantOf(*expr.operands[usual]).empty()) return usual;
    return constantOf(*expr.operands[1 - usual]).empty() ? 1 - usual : usual;
}

glm::dvec2 stretchToShow(const BuiltinCall& call, std::size_t swept, int component) {
    const double x = call.number(swept, component);
    const auto periodsAround = [&](double period, int count) {
        const double start = period * (std::floor(x / period) - (count - 1) / 2.0);
        return glm::dvec2(std::min(start, start + count * period),
                          std::max(start, start + count * period));
    };
    switch (behaviorOf(call.expr).sketch) {
        case Sketch::CurveFromZero: return {std::min(0.0, x), std::max(1.0, x)};
        case Sketch::CurveOverTurns: return periodsAround(2 * std::numbers::pi, 2);
        case Sketch::CurveOverUnits: return periodsAround(1, 3);
        case Sketch::CurveOverMultiples:
            return periodsAround(swept == 0 ? call.number(1, component) : x, 3);
        case Sketch::CurveBetweenBounds: break;
        default: return {std::min(-2.0, 1.2 * x), std::max(std::clamp(2 + x, 0.0, 2.0), 1.2 * x)};
    }
    glm::dvec2 bounds(INFINITY, -INFINITY);
    for (std::size_t i = 0; i < call.words.size(); ++i) {
        const double bound = call.number(i, component);
        if (i != swept) bounds = {std::min(bounds.x, bound), std::max(bounds.y, bound)};
    }
    const double width = bounds.y - bounds.x;
    if (width == 0)
        return bounds +
               (x == bounds.x ? 1 : roundStep(1.2 * std::abs(x - bounds.x))) * glm::dvec2(-1, 1);
    // Reaching for a far pixel would squeeze the curve into a step.
    const double nearX = std::clamp(x, bounds.x - 3 * width, bounds.y + 3 * width);
    return {std::min(bounds.x - width / 2, nearX - width / 4),
            std::max(bounds.y + width / 2, nearX + width / 4)};
}

/// By the very expansion that the evaluator runs.
std::vector<Word> resultWith(const BuiltinCall& call, std::size_t swept, double x) {
    FoldingBuilder builder;
    std::vector<Scalars> operands;
    for (std::size_t i = 0; i < call.words.size(); ++i) {
        const Type& type = call.expr.operands[i]->type;
        const std::vector<Word> sweptWords(type.rows, wordFromNumber(type.base, x));
        operands.push_back(constantScalars(builder, type, i == swept ? sweptWords : call.words[i]));
    }
    std::vector<Word> words;
    for (const Scalar scalar : expandOperation(call.expr, operands)) words.push_back(scalar.ref);
    return words;
}

/// Enough that the argument, as it is written, gives the result: `step(0.5, 0.4999)` is not 1.
int digitsToShow(const BuiltinCall& call, std::size_t swept, int component) {
    const double result = call.result[component];
    int digits = 3;
    for (; digits < kFloatDigits; ++digits) {
        const std::string written = printNumber("%.*g", digits, call.number(swept, component));
        const Word word = resultWith(call, swept, std::strtod(written.c_str(), nullptr))[component];
        const double error = std::abs(numberOf(call.expr.type.base, word) - result);
        if (!(error > 0.02 * std::max(std::abs(result), 0.25))) break;
    }
    return digits;
}

std::optional<Drawing> sketchCurve(const BuiltinCall& call, bool isColor) {
    const std::size_t swept = sweptOperand(call.expr);
    const int components = call.expr.type.rows;
    CurveChart chart{.acrossName = call.names[swept]};
    glm::dvec2 range(INFINITY, -INFINITY);
    for (int i = 0; i < components; ++i) {
        const double x = call.number(swept, i);
        const glm::dvec2 stretch =
            std::isfinite(x) ? stretchToShow(call, swept, i) : glm::dvec2(NAN);
        if (std::isfinite(stretch.y - stretch.x))
            range = {std::min(range.x, stretch.x), std::max(range.y, stretch.y)};
        chart.acrossDigits = std::max(chart.acrossDigits, digitsToShow(call, swept, i));
        const std::string name = components == 1 ? std::string(call.expr.overload->builtin().name)
                                                 : std::string(1, (isColor ? "rgba" : "xyzw")[i]);
        chart.curves.push_back({.mark = {"curve", "", components == 1 ? 1 : kComponentHues.at(i)},
                                .name = name,
                                .dot = glm::dvec2(x, call.result[i])});
    }
    if (!(range.x < range.y)) return {};
    chart.acrossRange = range;
    const Base base = call.expr.type.base;
    for (int step = 0; step <= kCurveSteps; ++step) {
        const double wanted = glm::mix(range.x, range.y, static_cast<double>(step) / kCurveSteps);
        const double x = numberOf(base, wordFromNumber(base, wanted));
        const std::vector<Word> result = resultWith(call, swept, x);
        for (int i = 0; i < components; ++i)
            chart.curves[i].points.emplace_back(x, numberOf(base, result[i]));
    }
    return drawChart(chart, kSketchPx + glm::dvec2(0, components > 2 ? 19 : 0));
}

// Vectors.

/// The arguments and then the result. With over two dimensions, they are laid in the plane of the
/// arguments, which keeps their lengths and the angle between them.
std::vector<glm::dvec3> flattened(const BuiltinCall& call, bool lastPointsUp) {
    glm::dvec4 level(1, 0, 0, 0);
    glm::dvec4 up(0, 1, 0, 0);
    if (call.words[0].size() > 2) {
        const auto unit = [](glm::dvec4 v) { return glm::length(v) > 0 ? glm::normalize(v) : v; };
        level = unit(call.argument(call.words.size() - 1));
        const glm::dvec4 rest = call.argument(0) - glm::dot(call.argument(0), level) * level;
        up = glm::length(rest) > 1e-9 * glm::length(call.argument(0)) ? unit(rest) : glm::dvec4(0);
        if (lastPointsUp) std::swap(level, up);
    }
    std::vector<glm::dvec3> vectors;
    for (std::size_t i = 0; i <= call.words.size(); ++i) {
        const glm::dvec4 vector = i < call.words.size() ? call.argument(i) : call.result;
        vectors.emplace_back(glm::dot(vector, level), glm::dot(vector, up), 0);
    }
    return vectors;
}

/// Draws vectors to one scale, at which `reach` just fits.
class VectorSketch {
public:
    explicit VectorSketch(std::initializer_list<glm::dvec3> reach) {
        glm::dvec2 low(INFINITY);
        glm::dvec2 high(-INFINITY);
        for (const glm::dvec2 point : reach)
            std::tie(low, high) = std::pair(glm::min(low, point), glm::max(high, point));
        const glm::dvec2 fits = (kSketchPx - 56.0) / (high - low);
        const double scale = low == high ? 1 : std::min(fits.x, fits.y);
        const glm::dvec2 shift = kSketchPx / 2.0 - glm::dvec2(scale, -scale) * (low + high) / 2.0;
        space_.projection = glm::dmat3({scale, 0, 0}, {0, -scale, 0}, {shift, 1});
    }

    /// Begins a mark.
    Pen pen(std::optional<int> hue, const std::string& label = "",
            ShapeKind line = ShapeKind::Line) {
        sheet_.begin({"vector", "", hue, label});
        return {sheet_, space_, line, label};
    }
    Pen guide(const std::string& label = "") { return pen({}, label, ShapeKind::Dashed); }
    Drawing finish() { return std::move(sheet_).finish(); }

private:
    Sheet sheet_{kSketchPx};
    Space space_;
};

constexpr glm::dvec3 kOrigin{0};

Drawing sketchShadow(const BuiltinCall& call, glm::dvec3 a, glm::dvec3 b) {
    const double length = glm::length(b);
    const double shadow = length > 0 ? glm::dot(a, b) / length : 0;
    const glm::dvec3 foot = length > 0 ? shadow / length * b : kOrigin;
    VectorSketch sketch({kOrigin, a, b, foot});
    sketch.guide().segments(std::array{a, foot});
    sketch.pen({}).angle(a, foot, foot == kOrigin ? b : kOrigin);
    sketch.pen(1, call.names[1] + ": " + labelNumber(length) + " long").arrow(kOrigin, b);
    sketch.pen(0, call.names[0]).arrow(kOrigin, a);
    sketch.pen(2, "shadow " + labelNumber(shadow)).span(kOrigin, foot);
    return sketch.finish();
}

Drawing sketchSpan(const BuiltinCall& call, glm::dvec3 from, glm::dvec3 to) {
    VectorSketch sketch({from, to});
    if (call.words[0].size() == 2) {
        const glm::dvec3 corner(to.x, from.y, 0);
        sketch.guide(labelNumber(to.x - from.x)).segments(std::array{from, corner});
        sketch.guide(labelNumber(to.y - from.y)).segments(std::array{corner, to});
    }
    if (call.words.size() == 1) {
        sketch.pen(0, call.names[0] + ": " + labelNumber(call.result.x) + " long").arrow(from, to);
        return sketch.finish();
    }
    sketch.pen(2, labelNumber(call.result.x)).span(from, to);
    sketch.pen(0, call.names[0]).point(from);
    sketch.pen(1, call.names[1]).point(to);
    return sketch.finish();
}

Drawing sketchDirection(const BuiltinCall& call, glm::dvec3 vector, glm::dvec3 unit) {
    VectorSketch sketch({vector, {-1, -1, 0}, {1, 1, 0}});
    sketch.guide().circle(kOrigin, 1);
    const auto given = [&] {
        sketch.pen(0, call.names[0] + ": " + labelNumber(glm::length(vector)) + " long")
            .arrow(kOrigin, vector);
    };
    // The shorter goes on top.
    if (glm::length(vector) > 1) given();
    sketch.pen(2, "1 long").arrow(kOrigin, unit);
    if (glm::length(vector) <= 1) given();
    return sketch.finish();
}

Drawing sketchBounce(const BuiltinCall& call, glm::dvec3 incident, glm::dvec3 normal,
                     glm::dvec3 result) {
    VectorSketch sketch({kOrigin, -incident, normal, result});
    sketch.guide().endlessLine(kOrigin, {-normal.y, normal.x, 0});
    sketch.pen(1, call.names[1]).arrow(kOrigin, normal);
    sketch.pen(0, call.names[0]).arrow(-incident, kOrigin);
    sketch.pen(2, "result").arrow(kOrigin, result);
    return sketch.finish();
}

std::optional<Drawing> sketchVectors(const BuiltinCall& call, Sketch kind) {
    const std::vector<glm::dvec3> v = flattened(call, kind == Sketch::Bounce);
    if (!std::ranges::all_of(v, [](glm::dvec3 each) { return std::isfinite(glm::length(each)); }))
        return {};
    switch (kind) {
        case Sketch::Shadow: return sketchShadow(call, v[0], v[1]);
        case Sketch::Span:
            return v.size() == 2 ? sketchSpan(call, kOrigin, v[0]) : sketchSpan(call, v[0], v[1]);
        case Sketch::Direction: return sketchDirection(call, v[0], v[1]);
        default: return sketchBounce(call, v[0], v[1], v[2]);
    }
}

}  // namespace

std::optional<BuiltinSketch> sketchBuiltin(const ProbedRun& run, EventId event) {
    const SiteId id = run.trace().events[event].site;
    const Site& site = run.outline().site(id);
    const Sketch kind =
        site.kind == SiteKind::Expression ? behaviorOf(*site.expr).sketch : Sketch::None;
    // Past a cut, the events before this one are not its operands'.
    if (kind == Sketch::None || event >= run.trace().cut) return {};
    const std::optional<BuiltinCall> call = callAt(run, *site.expr, event);
    if (!call) return {};
    std::optional<Drawing> drawing = kind < Sketch::Shadow
                                         ? sketchCurve(*call, run.outline().isColor(id))
                                         : sketchVectors(*call, kind);
    if (!drawing) return {};
    std::string caption(site.expr->overload->builtin().help);
    if (kind == Sketch::Shadow) {
        caption = "The shadow of `" + call->names[0] + "` on `" + call->names[1] +
                  "`, times the length of `" + call->names[1] + "`.";
    }
    return BuiltinSketch{std::move(*drawing), std::move(caption)};
}

}  // namespace fragscope
