// WGSL's built-ins on floats, vectors and matrices. Most are GLSL's under another name.

#include <array>

#include "program/wgsl_rows.h"

namespace fragscope::wgsl {
namespace {

constexpr std::string_view kOfOneValue = "(x: T) -> T";

void addFunctionsOfOneNumber(RowList& list) {
    for (const char* name :
         {"abs", "acos", "acosh", "asinh", "atanh", "ceil", "cosh", "exp", "exp2", "floor", "fract",
          "log", "log2", "sign", "sinh", "sqrt", "tanh", "trunc"})
        list.borrow(name, kOfOneValue);
    // Mesa's own is further off than WGSL allows.
    list.borrow("asin", kOfOneValue).inEs300 = "return atan(x, sqrt(1.0 - x * x));";
    for (const char* name : {"sin", "cos", "tan"}) list.borrow(name, "(angle: T) -> T");
    list.borrow("radians", "(degrees: T) -> T");
    list.borrow("degrees", "(radians: T) -> T");
    list.borrow("inverseSqrt", kOfOneValue, "inversesqrt");
    list.borrow("atan", "(slope: T) -> T", "", "The angle of a slope, from -π/2 to π/2.")
        .behavior = {};
    list.borrow("round", kOfOneValue, "roundEven").behavior = glslRow("round").behavior;
    list.add("saturate", kOfOneValue, "x, kept between 0 and 1.",
             [](Expansion& e) { e.map([](Scalar x) { return clampBetween(x, 0, 1); }); },
             "return clamp(x, 0.0, 1.0);", {.colorOperands = 1, .sketch = Sketch::CurveAroundZero});
    // Some drivers drop the pair of packHalf2x16 and its inverse. Scaling by a power of two is
    // exact on all of them.
    list.add(
        "quantizeToF16", kOfOneValue, "The nearest number that an f16 can hold, as an f32.",
        [](Expansion& e) { e.map([](Scalar x) { return apply(Op::RoundHalf, x); }); },
        "genUType unit = max((floatBitsToUint(x) & 0x7fffffffu) >> 23, 113u) - 10u;"
        "return roundEven(x * uintBitsToFloat((254u - unit) << 23)) * uintBitsToFloat(unit << 23);",
        {.colorOperands = 1, .nonFinite = "quantizeToF16 of {0}, which is too large for an f16"});
}

void addFunctionsOfSeveralNumbers(RowList& list) {
    list.borrow("atan2", "(y: T, x: T) -> T", "atan",
                "The angle of the point (x, y), from -π to π.")
        .behavior.hazard.title = "atan2 of 0 over 0, which has no angle";
    for (const char* name : {"pow", "min", "max"}) list.borrow(name, "(x: T, y: T) -> T");
    list.borrow("fma", "(a: T, b: T, c: T) -> T");
    list.borrow("step", "(edge: T, x: T) -> T");
    list.borrow("mix",
                "(x: T, y: T, share: T) -> T; (x: vecN<S>, y: vecN<S>, share: S) -> vecN<S>");
    list.borrow("ldexp",
                "(x: S, exponent: i32) -> S; (x: vecN<S>, exponent: vecN<i32>) -> vecN<S>");

    // WGSL defines both of these with their bounds reversed, but for a clamp of floats.
    list.borrow("clamp", "(x: T, low: T, high: T) -> T");
    list.vary("integerClamp", "return min(max(x, low), high);").behavior.hazard = {};
    Builtin& smoothstep = list.borrow("smoothstep", "(edge0: T, edge1: T, x: T) -> T");
    smoothstep.behavior.mildHazard = {};
    smoothstep.inEs300 =
        "Result t = clamp((x - edge0) / (edge1 - edge0), 0.0, 1.0);"
        "return t * t * (3.0 - 2.0 * t);";

    list.add(
        "select",
        "(ifFalse: T, ifTrue: T, condition: bool) -> T; "
        "(ifFalse: vecN<S>, ifTrue: vecN<S>, condition: vecN<bool>) -> vecN<S>",
        "The second value if the condition is true, and otherwise the first. Both are computed.",
        [](Expansion& e) {
            e.map([](Scalar ifFalse, Scalar ifTrue, Scalar condition) {
                return select(condition, ifTrue, ifFalse);
            });
        },
        "$condition ? $ifTrue : $ifFalse", {.flow = Flow::Blend, .colorOperands = 2});
}

/// A struct of what GLSL's function returns, and what it leaves in its `out` parameter.
void expandSplit(Expansion& e) {
    std::array<Scalars, 2> arguments{e[0], {}};
    Expansion inGlsl(e.call, arguments);
    glslRow(e.call.overload->builtin().name).expand(inGlsl);
    e.result = inGlsl.result;
    e.result.insert(e.result.end(), arguments[1].begin(), arguments[1].end());
}

std::vector<std::uint32_t> splitComponent(const Expr& call, std::size_t /*operand*/,
                                          std::uint32_t scalar) {
    return {scalar % call.operands[0]->type.rows};
}

void addSplittingFunctions(RowList& list) {
    list.add("modf", "(x: T) -> { fract, whole }", glslRow("modf").help, expandSplit,
             "return Result(x - trunc(x), trunc(x));", {.picks = splitComponent, .leaps = true});
    list.add("frexp", "(x: T) -> { fract, exp }", glslRow("frexp").help, expandSplit,
             "genIType exponent;" + returningWithin("frexp", "Result(", ", exponent)"),
             {.picks = splitComponent});
}

void addVectorFunctions(RowList& list) {
    list.borrow("length", "(v: T) -> S");
    list.borrow("distance", "(a: T, b: T) -> S");
    list.borrow("dot", "(a: vecN<S>, b: vecN<S>) -> S");
    list.vary("integerDot",
              "a *= b; Result sum = a[0];"
              "for (int i = 1; i < genSize; ++i) sum += a[i];"
              "return sum;")
        .behavior = {};
    list.borrow("cross", "(a: vec3<S>, b: vec3<S>) -> vec3<S>");
    list.borrow("normalize", "(v: vecN<S>) -> vecN<S>");
    list.borrow("faceForward", "(v: vecN<S>, incident: vecN<S>, normal: vecN<S>) -> vecN<S>",
                "faceforward");
    list.borrow("reflect", "(incident: vecN<S>, normal: vecN<S>) -> vecN<S>");
    list.borrow("refract", "(incident: vecN<S>, normal: vecN<S>, ratio: S) -> vecN<S>");
    list.borrow("transpose", "(m: matCxR<S>) -> matRxC<S>");
    list.borrow("determinant", "(m: matNxN<S>) -> S");
    for (const char* name : {"all", "any"})
        list.borrow(name, "(x: vecN<bool>) -> bool; (x: bool) -> bool");
    list.add(
        "arrayLength", "(array: ptr<storage, array<E>>) -> u32",
        "How many elements a runtime-sized array has: 16, unless `// @length N` says otherwise.",
        nullptr, "");
}

/// The frame's rows count from the top, and the evaluator's and WebGL's from the bottom.
void expandDownwards(Expansion& e) {
    e.map([](Scalar x) { return Scalar{x.builder, x.builder->derivative(Axis::Y, (-x).ref)}; });
}

/// WebGL2 has no choice between coarse and fine.
void addDerivatives(RowList& list) {
    list.borrow("dpdx", kOfOneValue, "dFdx");
    for (const char* name : {"dpdxCoarse", "dpdxFine"})
        list.borrow(name, kOfOneValue, "dFdx", "It runs as dpdx.");
    for (const std::string_view name : {"dpdy", "dpdyCoarse", "dpdyFine"}) {
        list.add(name, kOfOneValue,
                 name == "dpdy" ? "How much x grows from this pixel to the next below."
                                : "It runs as dpdy.",
                 expandDownwards, "return dFdy(-x);")
            .traits = glslRow("dFdy").traits;
    }
    list.borrow("fwidth", kOfOneValue, "",
                "abs(dpdx(x)) + abs(dpdy(x)): about how much x changes across a pixel.");
    for (const char* name : {"fwidthCoarse", "fwidthFine"})
        list.borrow(name, kOfOneValue, "fwidth", "It runs as fwidth.");
}

}  // namespace

void addNumericRows(RowList& list) {
    addFunctionsOfOneNumber(list);
    addFunctionsOfSeveralNumbers(list);
    addSplittingFunctions(list);
    addVectorFunctions(list);
    addDerivatives(list);
}

}  // namespace fragscope::wgsl
