#pragma once

#include "glsl/token.h"
#include "program/program.h"

namespace fragscope {

struct BinaryOperator {
    Operator op = Operator::None;
    int precedence = 0;  // Higher binds tighter. Zero if the symbol is no binary operator.
};

/// Without the comma and the assignments. Code and `#if` agree on these.
constexpr BinaryOperator binaryOperator(Symbol symbol) {
    switch (symbol) {
        case "||"_s: return {Operator::Or, 1};
        case "^^"_s: return {Operator::Xor, 2};
        case "&&"_s: return {Operator::And, 3};
        case "|"_s: return {Operator::BitOr, 4};
        case "^"_s: return {Operator::BitXor, 5};
        case "&"_s: return {Operator::BitAnd, 6};
        case "=="_s: return {Operator::Equal, 7};
        case "!="_s: return {Operator::NotEqual, 7};
        case "<"_s: return {Operator::Less, 8};
        case "<="_s: return {Operator::LessEqual, 8};
        case ">"_s: return {Operator::Greater, 8};
        case ">="_s: return {Operator::GreaterEqual, 8};
        case "<<"_s: return {Operator::ShiftLeft, 9};
        case ">>"_s: return {Operator::ShiftRight, 9};
        case "+"_s: return {Operator::Add, 10};
        case "-"_s: return {Operator::Subtract, 10};
        case "*"_s: return {Operator::Multiply, 11};
        case "/"_s: return {Operator::Divide, 11};
        case "%"_s: return {Operator::Modulo, 11};
        default: return {};
    }
}

/// The operator in `+=` and its like, which kKnownSpellings lists in the same order as `+`.
constexpr Operator compoundOperator(Symbol symbol) {
    if (symbol < "+="_s || symbol > "^="_s) return Operator::None;
    return binaryOperator(Symbol{symbol - "+="_s + "+"_s}).op;
}

constexpr Operator unaryOperator(Symbol symbol) {
    switch (symbol) {
        case "+"_s: return Operator::Plus;
        case "-"_s: return Operator::Negate;
        case "!"_s: return Operator::Not;
        case "~"_s: return Operator::BitNot;
        default: return Operator::None;
    }
}

}  // namespace fragscope
