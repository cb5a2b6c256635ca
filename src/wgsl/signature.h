#pragma once

// Matches a call's arguments to a row's signatures.
//
// In a signature, `S` is one of the numbers that the function takes, and `T` is an `S` or a vector
// of them. `vecN`, `matNxN` and `matCxR` have any size. Each letter means the same throughout.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "program/builtins.h"
#include "wgsl/value.h"

namespace fragscope::wgsl {

struct Signature {
    std::vector<std::string_view> names;
    std::vector<ValueType> parameters;
    ValueType result;  // Faulty if it is a struct.
};

/// The one that the arguments become most readily. It is abstract only where they can stay so.
[[nodiscard]] std::optional<Signature> signatureFor(const Builtin& row,
                                                    std::span<const Value> arguments);
/// For a message: `(x: T, y: T), where T is a float or a vector of floats`.
[[nodiscard]] std::string whatItTakes(const Builtin& row);

}  // namespace fragscope::wgsl
