#pragma once

// A stand-in for a SIMD vector. Given these, the kernels' own formulas write their steps on a Tape,
// so generated code has no second definition of any operation. The functions are named as xsimd's
// and those of ops/simd.h are.

#include <bit>
#include <concepts>

#include "fusion/tape.h"

namespace fragscope::fusion {

/// A value on a tape, or with no tape, a constant.
struct Term {
    Tape* tape = nullptr;
    Word word = 0;  // The Value, or the constant's bits.
};

/// At least one of the operands is on a tape.
inline Term record(Step step, std::initializer_list<Term> operands) {
    Tape* tape = nullptr;
    for (const Term& operand : operands) tape = operand.tape != nullptr ? operand.tape : tape;
    Entry entry{step};
    std::size_t count = 0;
    for (const Term& operand : operands) {
        entry.operands[count++] =
            operand.tape != nullptr ? operand.word : tape->compute({.detail = operand.word});
    }
    return {tape, tape->compute(entry)};
}

/// A comparison gives a Symbol of floats, in which true has every bit set.
template <typename Lane>
struct Symbol : Term {
    static constexpr bool kIsFloat = std::same_as<Lane, float>;
    using Truth = Symbol<float>;

    Symbol(Term term) : Term(term) {}
    Symbol(Lane constant) : Term{nullptr, std::bit_cast<Word>(constant)} {}

    friend Symbol operator+(Symbol a, Symbol b) {
        return record(kIsFloat ? Step::Add : Step::IntAdd, {a, b});
    }
    friend Symbol operator-(Symbol a, Symbol b) {
        return record(kIsFloat ? Step::Subtract : Step::IntSubtract, {a, b});
    }
    friend Symbol operator*(Symbol a, Symbol b) {
        return record(kIsFloat ? Step::Multiply : Step::IntMultiply, {a, b});
    }
    friend Symbol operator/(Symbol a, Symbol b) { return record(Step::Divide, {a, b}); }
    friend Symbol operator&(Symbol a, Symbol b) { return record(Step::And, {a, b}); }
    friend Symbol operator|(Symbol a, Symbol b) { return record(Step::Or, {a, b}); }
    friend Symbol operator^(Symbol a, Symbol b) { return record(Step::Xor, {a, b}); }
    friend Symbol operator!(Symbol a) { return record(Step::Xor, {a, {nullptr, kTrue}}); }
    friend Symbol operator<<(Symbol a, Symbol b) { return record(Step::ShiftLeft, {a, b}); }
    friend Symbol operator>>(Symbol a, Symbol b) {
        return record(std::same_as<Lane, Word> ? Step::ShiftRight : Step::SignedShiftRight, {a, b});
    }
    friend Truth operator==(Symbol a, Symbol b) {
        return record(kIsFloat ? Step::Equal : Step::IntEqual, {a, b});
    }
    friend Truth operator<(Symbol a, Symbol b) {
        return kIsFloat ? record(Step::Less, {a, b}) : record(Step::IntGreater, {b, a});
    }
    friend Truth operator>(Symbol a, Symbol b) { return b < a; }
    friend Truth operator<=(Symbol a, Symbol b) { return record(Step::LessEqual, {a, b}); }
    friend Truth operator>=(Symbol a, Symbol b) { return b <= a; }
};

using FloatSymbol = Symbol<float>;
using IntSymbol = Symbol<std::int32_t>;

inline FloatSymbol asFloats(Term a) { return a; }
inline FloatSymbol asMask(Term a) { return a; }
inline IntSymbol asInts(Term a) { return a; }
inline Symbol<Word> asWords(Term a) { return a; }

inline FloatSymbol select(Term mask, Term a, Term b) { return record(Step::Select, {mask, a, b}); }
inline FloatSymbol bitwise_andnot(Term a, Term b) { return record(Step::AndNot, {b, a}); }
inline FloatSymbol abs(Term a) { return asFloats(asInts(a) & INT32_MAX); }
inline FloatSymbol isnan(Term a) { return record(Step::Unordered, {a, a}); }
inline FloatSymbol sqrt(Term a) { return record(Step::SquareRoot, {a}); }
inline FloatSymbol to_float(Term a) { return record(Step::IntToFloat, {a}); }
inline IntSymbol to_int(Term a) { return record(Step::Truncate, {a}); }
inline FloatSymbol lesserOrSecond(Term a, Term b) { return record(Step::Min, {a, b}); }
inline FloatSymbol greaterOrSecond(Term a, Term b) { return record(Step::Max, {a, b}); }
inline FloatSymbol roundEven(Term a) { return record(Step::RoundEven, {a}); }
inline FloatSymbol roundDown(Term a) { return record(Step::RoundDown, {a}); }
inline FloatSymbol smallAngles(Term a) { return record(Step::SmallAngles, {a}); }

inline FloatSymbol eachLane(Term a, Term /*b*/, Word (* /*function*/)(Word, Word)) {
    a.tape->needsEachLane = true;
    return a;
}

}  // namespace fragscope::fusion
