#include "program/hazard.h"

#include <algorithm>
#include <array>

#include "program/builtins.h"

namespace fragscope {
namespace {

constexpr int placesAfter(HazardKind first, HazardKind kind) {
    return static_cast<int>(kind) - static_cast<int>(first);
}

/// In the order of HazardKind.
constexpr auto kGeneralHazards = std::to_array<HazardRule>({
    {"integer-division", "integer division by zero, or remainder of a negative number"},
    {"shift-range", "shift by less than 0 or more than 31"},
    {"conversion-range", "conversion of a float that the integer type cannot hold"},
    {"index-range", "index out of range"},
    {"divergent-derivative", "derivative where a neighbouring pixel took another branch"},
    {"uninitialized-read", "read before any write"},
    {"missing-return", "function ends without returning a value"},
    {"unwritten-output", "the colour, or a component of it, is never written"},
    {"nan", "result is not a number"},
    {"inf", "result is infinite"},
    {"derivative-jump", "derivative or mipmap level taken across a jump"},
    {"half-precision", "16-bit `mediump`, as phones have it, changes the colour"},
});
static_assert(kGeneralHazards.size() ==
              placesAfter(HazardKind::IntegerDivision, HazardKind::FirstMild));

}  // namespace

const HazardRule& hazardOf(HazardKind kind) {
    const auto behaviorAfter = [&](HazardKind first) -> const Behavior& {
        return builtinOf(static_cast<BuiltinId>(placesAfter(first, kind))).behavior;
    };
    if (isMild(kind)) return behaviorAfter(HazardKind::FirstMild).mildHazard;
    if (kind < HazardKind::IntegerDivision)
        return behaviorAfter(HazardKind::FirstOfBuiltins).hazard;
    return kGeneralHazards.at(placesAfter(HazardKind::IntegerDivision, kind));
}

std::uint32_t hazardBit(HazardKind kind) {
    // A site calls one built-in at most, so all their kinds can share the two bits at the ends.
    const int place =
        placesAfter(HazardKind::IntegerDivision, std::min(kind, HazardKind::FirstMild));
    return std::max(place + 1, 0);
}

}  // namespace fragscope
