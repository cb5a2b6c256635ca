#pragma once

// Operators as GLSL spells them.

#include "program/program.h"

namespace fragscope {

struct PrintedOperator {
    const char* text;
    int binding;  // Higher binds tighter.
};

constexpr PrintedOperator printedOperator(Operator op) {
    switch (op) {
        case Operator::None: return {"", 0};
        case Operator::Comma: return {",", 1};
        case Operator::Or: return {"||", 2};
        case Operator::Xor: return {"^^", 3};
        case Operator::And: return {"&&", 4};
        case Operator::BitOr: return {"|", 5};
        case Operator::BitXor: return {"^", 6};
        case Operator::BitAnd: return {"&", 7};
        case Operator::Equal: return {"==", 8};
        case Operator::NotEqual: return {"!=", 8};
        case Operator::Less: return {"<", 9};
        case Operator::LessEqual: return {"<=", 9};
        case Operator::Greater: return {">", 9};
        case Operator::GreaterEqual: return {">=", 9};
        case Operator::ShiftLeft: return {"<<", 10};
        case Operator::ShiftRight: return {">>", 10};
        case Operator::Add: return {"+", 11};
        case Operator::Subtract: return {"-", 11};
        case Operator::Multiply: return {"*", 12};
        case Operator::Divide: return {"/", 12};
        case Operator::Modulo: return {"%", 12};
        case Operator::Plus: return {"+", 13};
        case Operator::Negate: return {"-", 13};
        case Operator::Not: return {"!", 13};
        case Operator::BitNot: return {"~", 13};
    }
    return {"", 0};
}

}  // namespace fragscope
