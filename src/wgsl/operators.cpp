#include "wgsl/operators.h"

#include <algorithm>
#include <array>

#include "program/limits.h"
#include "program/operator_text.h"
#include "wgsl/abstract_math.h"

namespace fragscope::wgsl {
namespace {

bool isShiftOperator(Operator op) {
    return op == Operator::ShiftLeft || op == Operator::ShiftRight;
}
bool isDivisionOperator(Operator op) { return op == Operator::Divide || op == Operator::Modulo; }
bool isArithmeticOperator(Operator op) { return op >= Operator::Add && op <= Operator::Modulo; }
bool isComparisonOperator(Operator op) { return op >= Operator::Less && op <= Operator::NotEqual; }
bool isShortCircuit(Operator op) { return op == Operator::And || op == Operator::Or; }

bool operatorTakes(Operator op, Number number) {
    if (isShortCircuit(op)) return number == Number::Bool;
    if (isShiftOperator(op) || op == Operator::BitXor) return isInteger(number);
    if (op == Operator::BitAnd || op == Operator::BitOr) return !isFloat(number);
    return number != Number::Bool || op == Operator::Equal || op == Operator::NotEqual;
}

/// The result's shape, if the operator takes operands of these shapes.
std::optional<ValueType> shapeAfter(Operator op, const ValueType& a, const ValueType& b) {
    const bool alike = a.rows == b.rows && a.columns == b.columns;
    const bool hasScalar = a.form == Form::Scalar || b.form == Form::Scalar;
    const ValueType& larger = a.form == Form::Scalar ? b : a;
    const auto onlyIf = [](bool fits, const ValueType& shape) {
        return fits ? std::optional(shape) : std::nullopt;
    };
    if (a.form != Form::Matrix && b.form != Form::Matrix) {
        if (isShortCircuit(op)) return onlyIf(alike && hasScalar, a);
        return onlyIf(alike || (hasScalar && isArithmeticOperator(op)), larger);
    }
    if (op == Operator::Add || op == Operator::Subtract) return onlyIf(alike, a);
    if (op != Operator::Multiply) return std::nullopt;
    if (hasScalar) return larger;
    if (a.form == Form::Vector) return onlyIf(a.rows == b.rows, ValueType::of(a.number, b.columns));
    return onlyIf(a.columns == b.rows, ValueType::of(a.number, a.rows, b.columns));
}

/// What the left operand becomes.
std::optional<Number> numberOfOperands(Operator op, const Value& left, const Value& right) {
    if (!isShiftOperator(op)) return ValueMaker::commonNumber(std::array{left, right});
    if (!converts(right.type.number, Number::U32)) return std::nullopt;
    const bool mustSettle = left.type.number == Number::AbstractInt && right.phase != Phase::Const;
    return mustSettle ? Number::I32 : left.type.number;
}

ValueType shapeOfNumber(const ValueType& shape, Number number) {
    return ValueType::of(number, shape.rows, shape.columns);
}

std::string hintOnShapes(Operator op, const ValueType& a, const ValueType& b) {
    if (isShortCircuit(op)) return "; on vectors, use '&' or '|', or reduce them with all or any";
    if (a.form == Form::Matrix || b.form == Form::Matrix) {
        if (op == Operator::Multiply)
            return "; the left's columns must be as many as the right's rows";
        return op == Operator::Divide ? "; multiply by the reciprocal instead" : "";
    }
    if (a.form == b.form) return "; the vectors must be of one size";
    const ValueType& vector = a.form == Form::Vector ? a : b;
    const std::string size = std::to_string(vector.rows);
    return "; make the scalar a vector, with vec" + size + "(…)";
}

std::string hintOnOperands(Operator op, const ValueType& a, const ValueType& b) {
    if (a.form == Form::Pointer || b.form == Form::Pointer)
        return "; write '*' before a pointer to read what it points to";
    if (!a.isBasic() || !b.isBasic()) return "";
    if (isShiftOperator(op) && isInteger(a.number) && !converts(b.number, Number::U32))
        return "; convert the count with " + shapeOfNumber(a, Number::U32).name() + "(…)";
    if (!operatorTakes(op, a.number) || !operatorTakes(op, b.number)) {
        if (isShortCircuit(op)) return "; it takes bools, so compare first, as in 'x != 0'";
        if (op == Operator::BitXor && a.number == Number::Bool) return "; on bools, write '!='";
        return operatorTakes(op, Number::F32) ? "; it takes numbers" : "; it takes integers";
    }
    if (!shapeAfter(op, a, b)) return hintOnShapes(op, a, b);
    // A float is likelier to be meant than an integer, and the left's type than the right's.
    const bool keepsLeft = isFloat(a.number) || !isFloat(b.number);
    const Number wanted = keepsLeft ? a.number : b.number;
    const Number concrete = wanted == Number::AbstractFloat ? Number::F32
                            : wanted == Number::AbstractInt ? Number::I32
                                                            : wanted;
    return std::string("; convert the ") + (keepsLeft ? "right" : "left") + " side with " +
           shapeOfNumber(keepsLeft ? b : a, concrete).name() + "(…)";
}

template <typename Test>
bool isConstantWith(const Value& value, Test test) {
    if (value.phase != Phase::Const) return false;
    return std::ranges::any_of(ValueMaker::numbersOf(value),
                               [&](const Numeric& each) { return test(each.whole); });
}

/// Why no shader may have this right operand, or null.
const char* faultOfRightOperand(Operator op, Number number, const Value& right) {
    if (isDivisionOperator(op) && isInteger(number) &&
        isConstantWith(right, [](std::int64_t divisor) { return divisor == 0; }))
        return "an integer cannot be divided by a constant zero";
    if (isShiftOperator(op) && !isAbstract(number) &&
        isConstantWith(right, [](std::int64_t count) { return count >= 32; }))
        return "a constant shift must be by less than 32";
    return nullptr;
}

std::string_view rowOfOperation(Operator op, const ValueType& left, const Value& right) {
    const std::string_view symbol = printedOperator(op).text;
    const bool isKnown = right.phase == Phase::Const;
    if (isComparisonOperator(op)) return left.form == Form::Vector ? symbol : "";
    if (isShiftOperator(op)) return isKnown ? "" : symbol;
    if (left.number == Number::Bool) return isShortCircuit(op) ? "" : symbol;
    if (isFloat(left.number)) return op == Operator::Modulo ? "remainder" : "";
    if (op == Operator::Modulo) return isKnown && left.number == Number::U32 ? "" : symbol;
    if (op != Operator::Divide) return "";
    return isKnown && !isConstantWith(right, [](std::int64_t b) { return b == -1; }) ? "" : symbol;
}

/// Sums and products of concrete integers wrap, even in a const-expression. These do not.
bool overflowsAsConstant(Operator op, const Value& left, const Value& right) {
    const Number number = left.type.number;
    if (!isInteger(number) || (op != Operator::ShiftLeft && !isDivisionOperator(op))) return false;
    const Numerics first = ValueMaker::numbersOf(left);
    const Numerics second = ValueMaker::numbersOf(right);
    for (std::size_t at = 0; at < std::max(first.size(), second.size()); ++at) {
        const std::int64_t a = componentAt(first, at).whole;
        const std::int64_t b = componentAt(second, at).whole;
        const std::int64_t exact = op == Operator::ShiftLeft ? a << b : a / b;
        if (exact < INT32_MIN || exact > (number == Number::U32 ? UINT32_MAX : INT32_MAX))
            return true;
    }
    return false;
}

/// A chain of Binary nodes is not nesting, but a chain of rows is.
bool nestsDeeperThan(const Expr* node, std::size_t levels) {
    if (levels == 0) return true;
    for (; node->kind == ExprKind::Binary; node = node->operands[0]) {
        if (nestsDeeperThan(node->operands[1], levels - 1)) return true;
    }
    return std::ranges::any_of(
        node->operands, [&](const Expr* operand) { return nestsDeeperThan(operand, levels - 1); });
}

Value applyAbstractUnary(ValueMaker& maker, const syntax::Expr& source, const Value& operand) {
    Numerics numbers = ValueMaker::numbersOf(operand);
    for (Numeric& each : numbers) {
        if (isFloat(operand.type.number)) {
            each.real = -each.real;
        } else if (source.op == Operator::BitNot) {
            each.whole = ~each.whole;
        } else if (each.whole != INT64_MIN) {
            each.whole = -each.whole;
        }
    }
    return maker.constant(operand.type, std::move(numbers), source.span);
}

/// What the operator takes, if it does not take this.
const char* wantedByUnary(Operator op, const ValueType& type) {
    const bool fits = type.form == Form::Scalar || type.form == Form::Vector;
    if (op == Operator::Not) return fits && type.number == Number::Bool ? nullptr : "a bool";
    if (op == Operator::BitNot) return fits && isInteger(type.number) ? nullptr : "an integer";
    const bool isSigned = type.number != Number::Bool && type.number != Number::U32;
    return fits && isSigned ? nullptr : "a signed number";
}

}  // namespace

std::optional<BinaryOperation> resolveBinary(ValueMaker& maker, Operator op,
                                             const syntax::Word& word, Value& left, Value& right) {
    const bool areBasic = left.type.isBasic() && right.type.isBasic();
    const auto number = areBasic ? numberOfOperands(op, left, right) : std::nullopt;
    const auto shape = areBasic ? shapeAfter(op, left.type, right.type) : std::nullopt;
    if (!number || !shape || !operatorTakes(op, *number)) {
        maker.error(word.span, "'{}' cannot take {} and {}{}",
                    {word.text, left.type.name(), right.type.name(),
                     hintOnOperands(op, left.type, right.type)});
        return std::nullopt;
    }
    left = maker.converted(left, shapeOfNumber(left.type, *number));
    right = maker.converted(right,
                            shapeOfNumber(right.type, isShiftOperator(op) ? Number::U32 : *number));
    if (left.isFaulty() || right.isFaulty()) return std::nullopt;

    if (const char* fault = faultOfRightOperand(op, *number, right)) {
        if (maker.constError(right.type, right.span, fault).isFaulty()) return std::nullopt;
        // It is never evaluated, so any harmless operand will do.
        right = maker.constant(right.type, Numerics(right.type.rows, {.whole = 1}), right.span);
    }
    return BinaryOperation{op,
                           shapeOfNumber(*shape, isComparisonOperator(op) ? Number::Bool : *number),
                           rowOfOperation(op, left.type, right)};
}

Value applyBinary(ValueMaker& maker, const BinaryOperation& operation, Span span, const Value& left,
                  const Value& right) {
    const auto& [op, result, row] = operation;
    const auto overflow = [&] {
        return maker.constError(result, span, "the result of this '{}' is too large for {}",
                                {printedOperator(op).text, result.name()});
    };
    if (left.type.isAbstract()) {
        std::optional<Numerics> numbers = abstractBinary(op, left, right);
        return numbers ? maker.constant(result, std::move(*numbers), span) : overflow();
    }
    if (left.phase == Phase::Const && right.phase == Phase::Const &&
        overflowsAsConstant(op, left, right))
        return overflow();

    const std::array operands{left, right};
    if (row.empty()) return maker.operation(ExprKind::Binary, op, span, result, operands);
    if (nestsDeeperThan(left.node, kMaxNesting) || nestsDeeperThan(right.node, kMaxNesting)) {
        maker.reporter().tooDeep(span, "expressions");
        return {};
    }
    return maker.builtin(row, span, result, operands, std::array<std::string_view, 2>{"a", "b"});
}

Value applyUnary(ValueMaker& maker, const syntax::Expr& source, const Value& operand) {
    const ValueType& type = operand.type;
    if (const char* wanted = wantedByUnary(source.op, type)) {
        return maker.error(source.word.span, "'{}' takes {} or a vector of them, not {}",
                           {source.word.text, wanted, type.name()});
    }
    if (type.isAbstract()) return applyAbstractUnary(maker, source, operand);
    const std::array operands{operand};
    if (source.op == Operator::Not && type.form == Form::Vector)
        return maker.builtin("!", source.span, type, operands,
                             std::array<std::string_view, 1>{"x"});
    return maker.operation(ExprKind::Unary, source.op, source.span, type, operands);
}

}  // namespace fragscope::wgsl
