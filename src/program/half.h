#pragma once

// Half mode: `mediump` and `lowp` floats are held in binary16, as phones hold them. A value is
// rounded where an expression `rounds`, and where it is stored in a place that `isHalf`. The
// evaluator and the code that is printed for the GPU both go by this, and by nothing else.

#include <span>

#include "program/scalar.h"

namespace fragscope {

/// Whether a float, a vector, a matrix or an array of them is held in binary16.
[[nodiscard]] inline bool isHalf(const Type& type, Precision precision) {
    return type.base == Base::Float &&
           (precision == Precision::Low || precision == Precision::Medium);
}

/// The same, or a struct with such a member.
[[nodiscard]] inline bool holdsHalves(const Type& type, Precision precision) {
    return type.structure ? type.structure->holdsHalves : isHalf(type, precision);
}

/// Whether one scalar of a value is held in binary16, looking through arrays and structs.
[[nodiscard]] bool isHalfAt(const Type& type, Precision precision, std::uint32_t scalar);

/// Rounds those of a value's words that are.
void roundHalves(const Type& type, Precision precision, std::span<Word> value);

}  // namespace fragscope
