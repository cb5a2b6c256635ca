#pragma once

#include <cstdint>
#include <string_view>

namespace fragscope {

class Expansion;

/// Something a shader did that makes a NaN or an infinity, or that GLSL leaves undefined. One
/// occurrence of a site reports one kind at most: the lowest that applies. The kinds that belong to
/// one built-in are numbered by its BuiltinId, so that they need no entry here.
enum class HazardKind : std::uint16_t {
    FirstOfBuiltins,           // Plus a BuiltinId: that row's `hazard`.
    IntegerDivision = 0x4000,  // By zero, or `%` with a negative operand.
    ShiftRange,                // By less than 0 or more than 31.
    ConversionRange,           // A float that the integer type cannot hold.
    IndexRange,                // Of an array, a vector, a matrix or texelFetch.
    DivergentDerivative,       // A neighbour in the quad is elsewhere in the code.
    UninitializedRead,
    MissingReturn,    // At the call.
    UnwrittenOutput,  // At the End site.
    NotANumber,       // From operands that hold none.
    Infinity,         // From finite operands.
    // These two are found by running the pixel again in another way: see eval/trials.h.
    DerivativeJump,
    HalfPrecision,
    FirstMild,  // Plus a BuiltinId: that row's `mildHazard`.
};

/// One kind of hazard, in words; and for a built-in's own, when it happens.
struct HazardRule {
    std::string_view name;   // Its `kind` in JSON: `nan`, `negative-power`…
    std::string_view title;  // What happened, without values: "normalize of a zero vector".
    /// The same with values, where `{0}` is the first operand's component that is at fault. Empty
    /// if the title says it all.
    std::string_view message{};
    /// Written as a built-in's expansion is. Its result is whether each component is at fault.
    void (*when)(Expansion&) = nullptr;
};

[[nodiscard]] const HazardRule& hazardOf(HazardKind kind);
/// Whether drivers agree on the result all the same.
[[nodiscard]] inline bool isMild(HazardKind kind) { return kind >= HazardKind::FirstMild; }
[[nodiscard]] inline bool isFoundByTrial(HazardKind kind) {
    return kind == HazardKind::DerivativeJump || kind == HazardKind::HalfPrecision;
}
/// Below 32, and different for any two kinds that one site can report.
[[nodiscard]] std::uint32_t hazardBit(HazardKind kind);

}  // namespace fragscope
