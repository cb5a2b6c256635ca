#include "program/expansion.h"

#include <algorithm>

namespace fragscope {
namespace {

Scalar broadcastAt(const Scalars& value, std::size_t index) {
    return value[value.size() == 1 ? 0 : index];
}

Scalar expandComponent(Operator op, Scalar a, Scalar b) {
    switch (op) {
        case Operator::Add: return a + b;
        case Operator::Subtract: return a - b;
        case Operator::Multiply: return a * b;
        case Operator::Divide:
            if (a.base != Base::Float) hazardIf(equal(b, 0), HazardKind::IntegerDivision);
            return a / b;
        case Operator::Modulo:
            hazardIf((a < 0) | (b <= 0), HazardKind::IntegerDivision);
            // Mesa and NVIDIA's driver both take the remainder of the bits as unsigned.
            return a - (a.as(Base::Uint) / b.as(Base::Uint)).as(a.base) * b;
        case Operator::ShiftLeft:
        case Operator::ShiftRight:
            hazardIf(b.as(Base::Uint) > 31, HazardKind::ShiftRange);
            return op == Operator::ShiftLeft ? a << b : a >> b;
        case Operator::BitAnd:
        case Operator::And: return a & b;
        case Operator::BitOr:
        case Operator::Or: return a | b;
        case Operator::Less: return a < b;
        case Operator::LessEqual: return a <= b;
        case Operator::Greater: return a > b;
        case Operator::GreaterEqual: return a >= b;
        case Operator::Equal:
        case Operator::NotEqual: return equal(a, b);
        default: return a ^ b;
    }
}

/// A vector counts as a row on the left, and as a column on the right.
Scalars matrixProduct(const Scalars& left, const Scalars& right, std::size_t shared) {
    const std::size_t rows = left.size() / shared;
    Scalars product;
    for (std::size_t column = 0; column < right.size(); column += shared) {
        for (std::size_t row = 0; row < rows; ++row) {
            Scalar sum = left[row] * right[column];
            for (std::size_t k = 1; k < shared; ++k)
                sum = sum + left[k * rows + row] * right[column + k];
            product.push_back(sum);
        }
    }
    return product;
}

Scalars expandConstructor(const Expr& expr, std::span<Scalars> operands) {
    Scalars given;
    for (const Scalars& operand : operands)
        given.insert(given.end(), operand.begin(), operand.end());
    const Type& type = expr.type;
    if (!type.isBasic()) return given;

    const Type& first = expr.operands[0]->type;
    const Scalar kind = given[0].as(type.base);
    Scalars result;
    for (std::size_t column = 0; column < type.columns; ++column) {
        for (std::size_t row = 0; row < type.rows; ++row) {
            if (type.isMatrix() && first.isMatrix()) {
                const bool inside = column < first.columns && row < first.rows;
                result.push_back(inside ? given[column * first.rows + row]
                                        : kind.like(row == column ? 1 : 0));
            } else if (type.isMatrix() && given.size() == 1 && row != column) {
                result.push_back(kind.like(0));
            } else {
                result.push_back(broadcastAt(given, result.size()).to(type.base));
            }
        }
    }
    return result;
}

void raiseOwnHazards(const Expr& call, std::span<Scalars> operands) {
    for (const HazardKind first : {HazardKind::FirstOfBuiltins, HazardKind::FirstMild}) {
        const auto kind =
            static_cast<HazardKind>(static_cast<int>(first) + static_cast<int>(call.overload->id));
        for (const Scalar atFault : expandHazard(hazardOf(kind), call, operands)) {
            hazardIf(atFault, kind);
        }
    }
}

}  // namespace

const Scalars* Expansion::named(std::string_view name) const {
    for (std::size_t index = 0; index < arguments_.size(); ++index) {
        if (call.overload->parameters[index].name == name) return &arguments_[index];
    }
    return nullptr;
}

void Expansion::map(Scalar (*function)(Scalar)) {
    for (const Scalar x : arguments_[0]) result.push_back(function(x));
}

void Expansion::map(Scalar (*function)(Scalar, Scalar)) {
    for (std::size_t at = 0; at < call.type.scalarCount(); ++at) {
        result.push_back(function(broadcastAt(arguments_[0], at), broadcastAt(arguments_[1], at)));
    }
}

void Expansion::map(Scalar (*function)(Scalar, Scalar, Scalar)) {
    for (std::size_t at = 0; at < call.type.scalarCount(); ++at) {
        result.push_back(function(broadcastAt(arguments_[0], at), broadcastAt(arguments_[1], at),
                                  broadcastAt(arguments_[2], at)));
    }
}

Scalars expandBinary(Operator op, const Type& leftType, const Scalars& left, const Type& rightType,
                     const Scalars& right) {
    if (op == Operator::Comma) return right;
    if (isMatrixProduct(op, leftType, rightType)) {
        return matrixProduct(left, right, rightType.rows);
    }
    Scalars result;
    for (std::size_t at = 0; at < std::max(left.size(), right.size()); ++at) {
        result.push_back(expandComponent(op, broadcastAt(left, at), broadcastAt(right, at)));
    }
    if (op == Operator::Equal) return {allOf(result)};
    if (op == Operator::NotEqual) return {~allOf(result)};
    return result;
}

Scalars expandOperation(const Expr& expr, std::span<Scalars> operands) {
    Scalars result;
    switch (expr.kind) {
        case ExprKind::Unary:
            if (expr.op == Operator::Plus) return operands[0];
            for (const Scalar x : operands[0])
                result.push_back(expr.op == Operator::Negate ? -x : ~x);
            return result;
        case ExprKind::Binary:
            return expandBinary(expr.op, expr.operands[0]->type, operands[0],
                                expr.operands[1]->type, operands[1]);
        case ExprKind::Ternary:
            for (std::size_t at = 0; at < operands[1].size(); ++at) {
                result.push_back(select(operands[0][0], operands[1][at], operands[2][at]));
            }
            return result;
        case ExprKind::Construct: return expandConstructor(expr, operands);
        default: {
            raiseOwnHazards(expr, operands);
            Expansion expansion(expr, operands);
            expr.overload->builtin().expand(expansion);
            for (std::uint32_t at = 0; at < expansion.result.size(); ++at)
                expansion.result[at].base = expr.type.baseAt(at);
            return std::move(expansion.result);
        }
    }
}

Scalars expandHazard(const HazardRule& hazard, const Expr& call, std::span<Scalars> operands) {
    Expansion expansion(call, operands);
    if (hazard.when) hazard.when(expansion);
    return std::move(expansion.result);
}

Scalars constantScalars(Builder& builder, const Type& type, std::span<const Word> words) {
    Scalars scalars;
    for (std::uint32_t at = 0; at < words.size(); ++at) {
        scalars.push_back({&builder, builder.constant(words[at]), type.baseAt(at)});
    }
    return scalars;
}

}  // namespace fragscope
