// Those of WGSL's operators and conversions that GLSL ES lacks, or leaves undefined for some
// operands. They have no signatures, and an operator's row has its symbol for a name.

#include "program/wgsl_rows.h"

namespace fragscope::wgsl {
namespace {

/// A division by zero gives the dividend, and so does the one whose quotient would overflow. The
/// kernel sees to the second.
Scalar definedQuotient(Scalar a, Scalar b) { return a / select(equal(b, 0), 1, b); }

Scalar definedRemainder(Scalar a, Scalar b) {
    const Scalar divisor = select(equal(b, 0), 1, b);
    return a - a / divisor * divisor;
}

Scalar truncatedRemainder(Scalar a, Scalar b) {
    const Scalar quotient = a / b;
    return a - b * (apply(Op::Floor, absolute(quotient)) | (quotient & -0.0));
}

void addDivisions(RowList& list) {
    const std::string divisor =
        "($b == Scalar(0) || ($b < Scalar(0) && $b == Scalar(-1) && uint($a) == 0x80000000u)"
        " ? Scalar(1) : $b)";
    list.add(
            "/", "", "Rounds towards zero. A division by zero gives a.",
            [](Expansion& e) { e.map(definedQuotient); }, "$a / " + divisor)
        .modernName = "quotient";
    list.add(
            "%", "", "What is left of a after dividing by b, with the sign of a.",
            [](Expansion& e) { e.map(definedRemainder); }, "$a - $a / " + divisor + " * " + divisor)
        .modernName = "integerRemainder";

    Builtin& ofFloats = list.vary("remainder", "return a - b * trunc(a / b);");
    ofFloats.expand = [](Expansion& e) { e.map(truncatedRemainder); };
    ofFloats.behavior = glslRow("mod").behavior;
    ofFloats.behavior.hazard = {};
    ofFloats.behavior.nonFinite = "{0} % {1} has no remainder";
}

/// The kernels shift by the low five bits.
void addShifts(RowList& list) {
    list.add(
            "<<", "", "", [](Expansion& e) { e.map([](Scalar a, Scalar b) { return a << b; }); },
            "return a << (b & 31u);")
        .modernName = "shiftLeft";
    list.add(
            ">>", "", "", [](Expansion& e) { e.map([](Scalar a, Scalar b) { return a >> b; }); },
            "return a >> (b & 31u);")
        .modernName = "shiftRight";
}

void addLogic(RowList& list) {
    for (const auto& [symbol, glslName] : {std::pair{"<", "lessThan"},
                                           {"<=", "lessThanEqual"},
                                           {">", "greaterThan"},
                                           {">=", "greaterThanEqual"},
                                           {"==", "equal"},
                                           {"!=", "notEqual"}})
        list.borrow(symbol, "", glslName).behavior.edge = Edge::AtEqualOperands;
    list.borrow("!", "", "not");
    list.add(
            "&", "", "", [](Expansion& e) { e.map([](Scalar a, Scalar b) { return a & b; }); },
            "$a && $b")
        .modernName = "both";
    list.add(
            "|", "", "", [](Expansion& e) { e.map([](Scalar a, Scalar b) { return a | b; }); },
            "$a || $b")
        .modernName = "either";
}

/// They stop at the largest f32 that the integer type can hold. The kernels stop at the least.
void addConversions(RowList& list) {
    constexpr std::string_view kHelp = "Rounds towards zero, and stops at the type's bounds.";
    list.add("i32", "", kHelp,
             [](Expansion& e) {
                 e.map([](Scalar x) { return apply(Op::FloatToInt, minimum(x, 2147483520.0)); });
             },
             "return Result(clamp(x, -2147483648.0, 2147483520.0));",
             {.edge = Edge::AtWholeNumbers});
    list.add("u32", "", kHelp,
             [](Expansion& e) {
                 e.map([](Scalar x) { return apply(Op::FloatToUint, minimum(x, 4294967040.0)); });
             },
             "return Result(clamp(x, 0.0, 4294967040.0));", {.edge = Edge::AtWholeNumbers});
}

}  // namespace

void addOperatorRows(RowList& list) {
    addDivisions(list);
    addShifts(list);
    addLogic(list);
    addConversions(list);
}

}  // namespace fragscope::wgsl
