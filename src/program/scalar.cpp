#include "program/scalar.h"

#include <utility>

namespace fragscope {
namespace {

std::pair<Scalar, Scalar> scalarsOf(const Operand& a, const Operand& b) {
    return {a.scalar.builder ? a.scalar : b.scalar.like(a.number),
            b.scalar.builder ? b.scalar : a.scalar.like(b.number)};
}

Scalar applyByBase(Op onFloats, Op onInts, Op onUints, const Operand& a, const Operand& b) {
    const auto [left, right] = scalarsOf(a, b);
    if (left.base == Base::Float) return apply(onFloats, left, right);
    return apply(left.base == Base::Uint ? onUints : onInts, left, right);
}

Scalar applyToBits(Op op, const Operand& a, const Operand& b) {
    return applyByBase(op, op, op, a, b);
}

Scalar flipTopBit(Scalar a) { return (a.as(Base::Int) ^ INT32_MIN).as(a.base); }

}  // namespace

Scalar Scalar::like(double number) const {
    return {builder, builder->constant(wordFromNumber(base, number)), base};
}

Scalar Scalar::to(Base other) const {
    if (other == base) return *this;
    if (other == Base::Bool) return ~equal(*this, 0);
    if (base == Base::Bool) return as(other) & 1;
    if (other == Base::Float) {
        return apply(base == Base::Uint ? Op::UintToFloat : Op::IntToFloat, *this).as(other);
    }
    if (base != Base::Float) return as(other);
    const bool isUnsigned = other == Base::Uint;
    hazardIf(isUnsigned ? (*this < 0) | (*this >= 0x1p32) : (*this < -0x1p31) | (*this >= 0x1p31),
             HazardKind::ConversionRange);
    return apply(isUnsigned ? Op::FloatToUint : Op::FloatToInt, *this).as(other);
}

Scalar apply(Op op, Scalar a) { return apply(op, a, a, a); }
Scalar apply(Op op, Scalar a, Scalar b) { return apply(op, a, b, a); }
Scalar apply(Op op, Scalar a, Scalar b, Scalar c) {
    return {a.builder, a.builder->apply(op, {a.ref, b.ref, c.ref, a.ref}), a.base};
}

Scalar operator+(const Operand& a, const Operand& b) {
    return applyByBase(Op::Add, Op::IntAdd, Op::IntAdd, a, b);
}
Scalar operator-(const Operand& a, const Operand& b) {
    return applyByBase(Op::Subtract, Op::IntSubtract, Op::IntSubtract, a, b);
}
Scalar operator*(const Operand& a, const Operand& b) {
    return applyByBase(Op::Multiply, Op::IntMultiply, Op::IntMultiply, a, b);
}
Scalar operator/(const Operand& a, const Operand& b) {
    return applyByBase(Op::Divide, Op::IntDivide, Op::UintDivide, a, b);
}
Scalar operator&(const Operand& a, const Operand& b) { return applyToBits(Op::And, a, b); }
Scalar operator|(const Operand& a, const Operand& b) { return applyToBits(Op::Or, a, b); }
Scalar operator^(const Operand& a, const Operand& b) { return applyToBits(Op::Xor, a, b); }
Scalar operator<<(const Operand& a, const Operand& b) { return applyToBits(Op::ShiftLeft, a, b); }
Scalar operator>>(const Operand& a, const Operand& b) {
    return applyByBase(Op::IntShiftRight, Op::IntShiftRight, Op::UintShiftRight, a, b);
}

Scalar operator<(const Operand& a, const Operand& b) {
    const auto [left, right] = scalarsOf(a, b);
    if (left.base == Base::Uint) {
        return apply(Op::IntLess, flipTopBit(left), flipTopBit(right)).as(Base::Bool);
    }
    return apply(left.base == Base::Float ? Op::Less : Op::IntLess, left, right).as(Base::Bool);
}

Scalar operator<=(const Operand& a, const Operand& b) {
    const auto [left, right] = scalarsOf(a, b);
    if (left.base != Base::Float) return ~(right < left);
    return apply(Op::LessEqual, left, right).as(Base::Bool);
}

Scalar operator>(const Operand& a, const Operand& b) { return b < a; }
Scalar operator>=(const Operand& a, const Operand& b) { return b <= a; }
Scalar operator-(Scalar a) { return a.base == Base::Float ? flipTopBit(a) : 0 - a; }
Scalar operator~(Scalar a) { return (a.as(Base::Int) ^ -1).as(a.base); }

Scalar equal(const Operand& a, const Operand& b) {
    return applyByBase(Op::Equal, Op::IntEqual, Op::IntEqual, a, b).as(Base::Bool);
}

Scalar select(Scalar condition, const Operand& ifTrue, const Operand& ifFalse) {
    const auto [first, second] = scalarsOf(ifTrue, ifFalse);
    return apply(Op::Select, condition, first, second).as(first.base);
}

Scalar minimum(const Operand& a, const Operand& b) {
    const auto [x, y] = scalarsOf(a, b);
    return x.base == Base::Float ? apply(Op::Min, x, y) : select(y < x, y, x);
}

Scalar maximum(const Operand& a, const Operand& b) {
    const auto [x, y] = scalarsOf(a, b);
    return x.base == Base::Float ? apply(Op::Max, x, y) : select(x < y, y, x);
}

Scalar clampBetween(Scalar x, const Operand& low, const Operand& high) {
    return minimum(maximum(x, low), high);
}

Scalar absolute(Scalar x) { return x.base == Base::Float ? apply(Op::Abs, x) : maximum(x, -x); }

Scalar dotProduct(const Scalars& a, const Scalars& b) {
    Scalar sum = a[0] * b[0];
    for (std::size_t index = 1; index < a.size(); ++index) sum = sum + a[index] * b[index];
    return sum;
}

Scalar lengthOf(const Scalars& vector) {
    switch (vector.size()) {
        case 1: return absolute(vector[0]);
        case 2: return apply(Op::Length2, vector[0], vector[1]);
        case 3: return apply(Op::Length3, vector[0], vector[1], vector[2]);
        default: return apply(Op::Sqrt, dotProduct(vector, vector));
    }
}

Scalar anyOf(const Scalars& booleans) {
    Scalar result = booleans[0];
    for (std::size_t index = 1; index < booleans.size(); ++index) result = result | booleans[index];
    return result;
}

Scalar allOf(const Scalars& booleans) {
    Scalar result = booleans[0];
    for (std::size_t index = 1; index < booleans.size(); ++index) result = result & booleans[index];
    return result;
}

void hazardIf(Scalar condition, HazardKind kind) { condition.builder->hazard(kind, condition.ref); }

}  // namespace fragscope
