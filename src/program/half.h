#pragma once

// Half mode: `mediump` and `lowp` floats are held in binary16, as phones hold them. A value is
// rounded where an expression `rounds`, and where it is stored in a place that `isHalf`. The
// evaluator and the code that is printed for the GPU both go by this, and by nothing else.
// WGSL's `f16` is rounded in the same way, in half mode or out of it.

#include <span>

#include "program/program.h"
#include "program/scalar.h"

namespace fragscope {

/// Whether a stage's halves are rounded.
[[nodiscard]] inline bool roundsHalves(const Program& program, bool inHalfMode) {
    return inHalfMode || program.language() == Language::Wgsl;
}

/// Whether a float, a vector, a matrix or an array of them is held in binary16.
[[nodiscard]] inline bool isHalf(const Type& type, Precision precision) {
    return type.base == Base::Float &&
           (type.isF16 || precision == Precision::Low || precision == Precision::Medium);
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
