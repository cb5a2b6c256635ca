// Built-ins that work on each component alone. The formulas are the GLSL ES 3.00 specification's.

#include <limits>
#include <numbers>

#include "program/expansion.h"

namespace fragscope {
namespace {

Scalar sqrtOf(Scalar x) { return apply(Op::Sqrt, x); }
Scalar floorOf(Scalar x) { return apply(Op::Floor, x); }
Scalar expOf(Scalar x) { return apply(Op::Exp2, x * std::numbers::log2e); }
Scalar logOf(Scalar x) { return apply(Op::Log2, x) * std::numbers::ln2; }
Scalar withSignOf(Scalar x, Scalar size) { return size | (x & -0.0); }
Scalar truncOf(Scalar x) { return withSignOf(x, floorOf(absolute(x))); }
Scalar otherLeg(Scalar x) { return sqrtOf((1 - x) * (1 + x)); }

/// For odd functions whose formula cancels to nothing near zero, where they equal their argument.
Scalar identityNearZero(Scalar x, Scalar formula) {
    return select(absolute(x) < 0.004, x, formula);
}

Scalar powerOf(Scalar x, Scalar y) { return apply(Op::Exp2, y * apply(Op::Log2, x)); }

void expandPow(Expansion& e) {
    const std::vector<Word>& exponents = constantOf(*e.call.operands[1]);
    const bool compilerSeesExponent = !exponents.empty() && constantOf(*e.call.operands[0]).empty();
    for (std::size_t at = 0; at < e[0].size(); ++at) {
        const Scalar x = e[0][at];
        const Scalar y = e[1][at];
        // Drivers turn these into products, so shaders that square a negative number get by.
        const float exponent = compilerSeesExponent ? floatOf(exponents[at]) : 0;
        if (exponent == 1) {
            e.result.push_back(x);
        } else if (exponent == 2) {
            e.result.push_back(x * x);
        } else {
            // Nor do they make a NaN of pow(0, 0).
            e.result.push_back(select(equal(y, 0), 1, powerOf(x, y)));
        }
    }
}

/// Compilers fold away a product with a constant zero, and shaders count on that to leave one axis
/// unrepeated: `mod(p, vec3(4, 0, 4))`.
Scalar wrapped(Scalar x, Scalar y) { return select(equal(y, 0), x, x - y * floorOf(x / y)); }

void expandAtan(Expansion& e) {
    if (e.named("x") == nullptr)
        return e.map([](Scalar y) { return apply(Op::Angle, y, y.like(1)); });
    e.map([](Scalar y, Scalar x) { return apply(Op::Angle, y, x); });
}

Scalar smoothstepOf(Scalar edge0, Scalar edge1, Scalar x) {
    return apply(Op::Hermite, clampBetween((x - edge0) / (edge1 - edge0), 0, 1));
}

Scalar derivativeOf(Axis axis, Scalar x) { return {x.builder, x.builder->derivative(axis, x.ref)}; }

template <Op op>
void mapOp(Expansion& e) {
    e.map([](Scalar x) { return apply(op, x); });
}

void keepBits(Expansion& e) { e.result = e[0]; }

constexpr std::string_view kOfX = "genType(genType x)";
constexpr std::string_view kOfAngle = "genType(genType angle)";
constexpr std::string_view kOfSignedX = "genType(genType x); 300 genIType(genIType x)";
constexpr std::string_view kOfTwoNumbers =
    "genType(genType x, genType y); genType(genType x, float y); "
    "300 genIType(genIType x, genIType y); 300 genIType(genIType x, int y); "
    "300 genUType(genUType x, genUType y); 300 genUType(genUType x, uint y)";
constexpr std::uint16_t kDerivative =
    kAnyVersion | kFragmentOnly | kDerivativesExtension | kReadsQuad;

constexpr HazardRule kZeroAngle{
    .name = "zero-angle",
    .title = "atan of 0 over 0, which has no angle",
    .when =
        [](Expansion& e) {
            if (e.named("x")) e.map([](Scalar y, Scalar x) { return equal(x, 0) & equal(y, 0); });
        },
};
constexpr HazardRule kNegativePower{
    .name = "negative-power",
    .title = "pow of a negative number, or of zero to a power that is not positive",
    .message = "pow of {0} to the power {1} is undefined",
    .when =
        [](Expansion& e) {
            e.map([](Scalar x, Scalar y) { return (x < 0) | (equal(x, 0) & (y <= 0)); });
        },
};
constexpr HazardRule kZeroModulus{
    .name = "zero-modulus",
    .title = "mod by zero, which a driver leaves unwrapped or makes a NaN",
    .when = [](Expansion& e) { e.map([](Scalar, Scalar y) { return equal(y, 0); }); },
};
constexpr HazardRule kReversedClamp{
    .name = "reversed-clamp",
    .title = "clamp with its low bound above its high bound",
    .message = "clamp's low bound {1} is above its high bound {2}",
    .when = [](Expansion& e) { e.map([](Scalar, Scalar low, Scalar high) { return low > high; }); },
};
constexpr HazardRule kEqualEdges{
    .name = "equal-edges",
    .title = "smoothstep with equal edges",
    .message = "smoothstep with both edges at {0}",
    .when = [](Expansion& e) { e.map([](Scalar a, Scalar b) { return equal(a, b); }); },
};
constexpr HazardRule kReversedEdges{
    .name = "reversed-edges",
    .title = "smoothstep with reversed edges",
    .message =
        "smoothstep's edges {0} and {1} are reversed; drivers follow the formula, but GLSL does "
        "not promise it",
    .when = [](Expansion& e) { e.map([](Scalar a, Scalar b) { return a > b; }); },
};

constexpr Builtin kComponentBuiltins[] = {
    {"radians", "genType(genType degrees)", "Degrees as radians.",
     [](Expansion& e) { e.map([](Scalar x) { return x * (std::numbers::pi / 180); }); }},
    {"degrees", "genType(genType radians)", "Radians as degrees.",
     [](Expansion& e) { e.map([](Scalar x) { return x * (180 / std::numbers::pi); }); }},
    {"sin", kOfAngle, "The sine of an angle in radians.", mapOp<Op::Sin>, kAnyVersion,
     Behavior{.isSine = true, .sketch = Sketch::CurveOverTurns}},
    {"cos", kOfAngle, "The cosine of an angle in radians.", mapOp<Op::Cos>, kAnyVersion,
     Behavior{.isSine = true, .sketch = Sketch::CurveOverTurns}},
    {"tan", kOfAngle, "The tangent of an angle in radians.",
     [](Expansion& e) { e.map([](Scalar x) { return apply(Op::Sin, x) / apply(Op::Cos, x); }); },
     kAnyVersion, Behavior{.isSine = true}},
    {"asin", kOfX, "The angle whose sine is x. Undefined outside -1 to 1.",
     [](Expansion& e) { e.map([](Scalar x) { return apply(Op::Angle, x, otherLeg(x)); }); },
     kAnyVersion, Behavior{.nonFinite = "asin of {0}, outside -1 to 1"}},
    {"acos", kOfX, "The angle whose cosine is x. Undefined outside -1 to 1.",
     [](Expansion& e) { e.map([](Scalar x) { return apply(Op::Angle, otherLeg(x), x); }); },
     kAnyVersion, Behavior{.nonFinite = "acos of {0}, outside -1 to 1"}},
    {"atan", "genType(genType y, genType x); genType(genType slope)",
     "The angle of the point (x, y), from -π to π; or the angle of a slope.", expandAtan,
     kAnyVersion, Behavior{.leaps = true, .hazard = kZeroAngle}},
    {"sinh", kOfX, "The hyperbolic sine.",
     [](Expansion& e) {
         e.map([](Scalar x) { return identityNearZero(x, (expOf(x) - expOf(-x)) * 0.5); });
     },
     kEs300},
    {"cosh", kOfX, "The hyperbolic cosine.",
     [](Expansion& e) { e.map([](Scalar x) { return (expOf(x) + expOf(-x)) * 0.5; }); }, kEs300},
    {"tanh", kOfX, "The hyperbolic tangent: an S-curve from -1 to 1.",
     [](Expansion& e) {
         e.map([](Scalar x) {
             const Scalar decay = expOf(absolute(x) * -2);
             return identityNearZero(x, withSignOf(x, (1 - decay) / (1 + decay)));
         });
     },
     kEs300, Behavior{.colorOperands = 1, .sketch = Sketch::CurveAroundZero}},
    {"asinh", kOfX, "The inverse of sinh.",
     [](Expansion& e) {
         e.map([](Scalar x) {
             return identityNearZero(x, withSignOf(x, logOf(absolute(x) + sqrtOf(x * x + 1))));
         });
     },
     kEs300},
    {"acosh", kOfX, "The inverse of cosh. Undefined below 1.",
     [](Expansion& e) { e.map([](Scalar x) { return logOf(x + sqrtOf(x * x - 1)); }); }, kEs300},
    {"atanh", kOfX, "The inverse of tanh. Undefined unless x is between -1 and 1.",
     [](Expansion& e) {
         e.map([](Scalar x) { return identityNearZero(x, logOf((1 + x) / (1 - x)) * 0.5); });
     },
     kEs300},

    {"pow", "genType(genType x, genType y)", "x to the power y. Undefined for a negative x.",
     expandPow, kAnyVersion,
     Behavior{.colorOperands = 1, .hazard = kNegativePower, .sketch = Sketch::CurveFromZero}},
    {"exp", kOfX, "e to the power x.", [](Expansion& e) { e.map(expOf); }, kAnyVersion,
     Behavior{.sketch = Sketch::CurveAroundZero}},
    {"log", kOfX, "The natural logarithm. Undefined unless x is positive.",
     [](Expansion& e) { e.map(logOf); }, kAnyVersion, Behavior{.nonFinite = "logarithm of {0}"}},
    {"exp2", kOfX, "2 to the power x.", mapOp<Op::Exp2>, kAnyVersion,
     Behavior{.sketch = Sketch::CurveAroundZero}},
    {"log2", kOfX, "The logarithm to base 2. Undefined unless x is positive.", mapOp<Op::Log2>,
     kAnyVersion, Behavior{.nonFinite = "logarithm of {0}"}},
    {"sqrt", kOfX, "The square root. Undefined for a negative x.", mapOp<Op::Sqrt>, kAnyVersion,
     Behavior{
         .colorOperands = 1, .nonFinite = "square root of {0}", .sketch = Sketch::CurveFromZero}},
    {"inversesqrt", kOfX, "1 / sqrt(x). Undefined unless x is positive.",
     [](Expansion& e) { e.map([](Scalar x) { return 1 / sqrtOf(x); }); }, kAnyVersion,
     Behavior{.nonFinite = "inverse square root of {0}"}},

    {"abs", kOfSignedX, "x without its sign.", [](Expansion& e) { e.map(absolute); }, kAnyVersion,
     Behavior{.sketch = Sketch::CurveAroundZero}},
    {"sign", kOfSignedX, "-1, 0 or 1, as x is negative, zero or positive.",
     [](Expansion& e) { e.map([](Scalar x) { return (x > 0).to(x.base) - (x < 0).to(x.base); }); },
     kAnyVersion, Behavior{.edge = Edge::AtZero, .sketch = Sketch::CurveAroundZero}},
    {"floor", kOfX, "Rounds down.", mapOp<Op::Floor>, kAnyVersion,
     Behavior{.edge = Edge::AtWholeNumbers, .leaps = true, .sketch = Sketch::CurveOverUnits}},
    {"ceil", kOfX, "Rounds up.", [](Expansion& e) { e.map([](Scalar x) { return -floorOf(-x); }); },
     kAnyVersion,
     Behavior{.edge = Edge::AtWholeNumbers, .leaps = true, .sketch = Sketch::CurveOverUnits}},
    {"trunc", kOfX, "Rounds towards zero.", [](Expansion& e) { e.map(truncOf); }, kEs300,
     Behavior{.edge = Edge::AtWholeNumbers, .leaps = true}},
    {"round", kOfX, "The nearest whole number. Halves may go either way.", mapOp<Op::RoundEven>,
     kEs300, Behavior{.edge = Edge::AtHalves, .leaps = true, .sketch = Sketch::CurveOverUnits}},
    {"roundEven", kOfX, "The nearest whole number. Halves go to the even one.",
     mapOp<Op::RoundEven>, kEs300, Behavior{.leaps = true}},
    {"fract", kOfX, "x - floor(x): a ramp from 0 to 1 that repeats.", mapOp<Op::Fract>, kAnyVersion,
     Behavior{.edge = Edge::AtWholeNumbers,
              .wraps = true,
              .leaps = true,
              .sketch = Sketch::CurveOverUnits}},
    {"mod", "genType(genType x, genType y); genType(genType x, float y)",
     "x - y * floor(x / y): x wrapped into 0 to y.", [](Expansion& e) { e.map(wrapped); },
     kAnyVersion,
     Behavior{.edge = Edge::AtMultiples,
              .wraps = true,
              .leaps = true,
              .hazard = kZeroModulus,
              .sketch = Sketch::CurveOverMultiples}},
    {"modf", "genType(genType x, out genType whole)",
     "Splits x into its fraction and its whole part, both with x's sign.",
     [](Expansion& e) {
         for (const Scalar x : e[0]) e[1].push_back(truncOf(x));
         e.map([](Scalar x) { return x - truncOf(x); });
     },
     kEs300, Behavior{.leaps = true}},
    {"min", kOfTwoNumbers, "The smaller of the two.",
     [](Expansion& e) { e.map([](Scalar x, Scalar y) { return minimum(x, y); }); }, kAnyVersion,
     Behavior{.flow = Flow::Winner, .colorOperands = 2}},
    {"max", kOfTwoNumbers, "The larger of the two.",
     [](Expansion& e) { e.map([](Scalar x, Scalar y) { return maximum(x, y); }); }, kAnyVersion,
     Behavior{.flow = Flow::Winner, .colorOperands = 2}},
    {"clamp",
     "genType(genType x, genType low, genType high); genType(genType x, float low, float high); "
     "300 genIType(genIType x, genIType low, genIType high); 300 genIType(genIType x, int low, int "
     "high); "
     "300 genUType(genUType x, genUType low, genUType high); 300 genUType(genUType x, uint low, "
     "uint high)",
     "x, kept between low and high.",
     [](Expansion& e) {
         e.map([](Scalar x, Scalar low, Scalar high) { return clampBetween(x, low, high); });
     },
     kAnyVersion,
     Behavior{.flow = Flow::Winner,
              .colorOperands = 1,
              .hazard = kReversedClamp,
              .sketch = Sketch::CurveBetweenBounds}},
    {"mix",
     "genType(genType x, genType y, genType share); genType(genType x, genType y, float share); "
     "300 genType(genType x, genType y, genBType pickY)",
     "Blends from x, at 0, to y, at 1.",
     [](Expansion& e) {
         e.map([](Scalar x, Scalar y, Scalar share) {
             return share.base == Base::Bool ? select(share, y, x) : apply(Op::Mix, x, y, share);
         });
     },
     kAnyVersion,
     Behavior{.flow = Flow::Blend,
              .colorOperands = 2,
              .sketch = Sketch::CurveFromZero,
              .curveOperand = 2}},
    {"step", "genType(genType edge, genType x); genType(float edge, genType x)",
     "0 below the edge, and 1 from it on.",
     [](Expansion& e) { e.map([](Scalar edge, Scalar x) { return (edge <= x).to(Base::Float); }); },
     kAnyVersion,
     Behavior{
         .edge = Edge::AtEqualOperands, .sketch = Sketch::CurveBetweenBounds, .curveOperand = 1}},
    {"smoothstep",
     "genType(genType edge0, genType edge1, genType x); genType(float edge0, float edge1, genType "
     "x)",
     "An S-curve from 0, at edge0, to 1, at edge1.", [](Expansion& e) { e.map(smoothstepOf); },
     kAnyVersion,
     Behavior{.hazard = kEqualEdges,
              .mildHazard = kReversedEdges,
              .sketch = Sketch::CurveBetweenBounds,
              .curveOperand = 2}},
    {"isnan", "genBType(genType x)", "Whether x is not a number.",
     [](Expansion& e) { e.map([](Scalar x) { return ~equal(x, x); }); }, kEs300},
    {"isinf", "genBType(genType x)", "Whether x is infinite.",
     [](Expansion& e) {
         e.map(
             [](Scalar x) { return equal(absolute(x), std::numeric_limits<double>::infinity()); });
     },
     kEs300},
    {"floatBitsToInt", "genIType(genType x)", "A float's bits, as an int.", keepBits, kEs300},
    {"floatBitsToUint", "genUType(genType x)", "A float's bits, as a uint.", keepBits, kEs300},
    {"intBitsToFloat", "genType(genIType bits)", "The float with these bits.", keepBits, kEs300,
     Behavior{.precision = Precision::High}},
    {"uintBitsToFloat", "genType(genUType bits)", "The float with these bits.", keepBits, kEs300,
     Behavior{.precision = Precision::High}},

    {"dFdx", kOfX, "How much x grows from this pixel to the next on the right.",
     [](Expansion& e) { e.map([](Scalar x) { return derivativeOf(Axis::X, x); }); }, kDerivative},
    {"dFdy", kOfX, "How much x grows from this pixel to the next above.",
     [](Expansion& e) { e.map([](Scalar x) { return derivativeOf(Axis::Y, x); }); }, kDerivative},
    {"fwidth", kOfX, "abs(dFdx(x)) + abs(dFdy(x)): about how much x changes across a pixel.",
     [](Expansion& e) {
         e.map([](Scalar x) {
             return absolute(derivativeOf(Axis::X, x)) + absolute(derivativeOf(Axis::Y, x));
         });
     },
     kDerivative},
};

}  // namespace

std::span<const Builtin> componentBuiltins() { return kComponentBuiltins; }

}  // namespace fragscope
