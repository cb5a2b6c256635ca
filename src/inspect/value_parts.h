#pragma once

// The parts of a struct, an array, a matrix or a vector, and their names.

#include <cstdint>
#include <string>
#include <vector>

#include "program/type.h"

namespace fragscope {

/// A struct's member, an array's element, a matrix's column or a vector's component.
struct ValuePart {
    std::string name;  // `.color`, `[2]`, `.x`
    Type type;
    std::uint32_t firstScalar = 0;
    bool isColor = false;
};

/// Whether its parts need a row each. A vector's fit on its own.
[[nodiscard]] bool unfolds(const Type& type);
/// One level down, and at most `maxParts` of them. A scalar has none.
[[nodiscard]] std::vector<ValuePart> partsOf(const Type& type, std::uint32_t maxParts = 256);
/// Goes down from `whole` towards one of its scalars for as long as `opens` holds of the type, and
/// extends the name on the way: `hit` becomes `hit.basis[1]`.
[[nodiscard]] ValuePart partHolding(ValuePart whole, std::uint32_t scalar,
                                    bool (*opens)(const Type&) = unfolds);
/// Without the dot in front: `point.x`, `[2]`.
[[nodiscard]] std::string nameOfScalar(const Type& type, std::uint32_t scalar);

}  // namespace fragscope
