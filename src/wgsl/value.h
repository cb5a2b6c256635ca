#pragma once

#include <optional>
#include <vector>

#include "wgsl/value_type.h"

namespace fragscope::wgsl {

/// When an expression's value is known.
enum class Phase : std::uint8_t { Const, Override, Runtime };

/// One scalar of a const-expression: a float is `real`, and any other is `whole`.
struct Numeric {
    double real = 0;
    std::int64_t whole = 0;
};
using Numerics = std::vector<Numeric>;

/// What the checker makes of an expression. The default is one whose fault has been reported.
struct Value {
    ValueType type;
    Span span;
    Phase phase = Phase::Runtime;
    /// Null while the type is abstract: only its use says which type its node will have. Of a
    /// pointer, it is the place that it points to.
    const Expr* node = nullptr;
    /// Where it lies, if it is a reference. `type` is then that of what is stored there.
    std::optional<AddressSpace> space{};
    bool isComponent = false;  // A reference to some components of a vector, with no address.

    // While the type is abstract:
    Numerics numbers{};
    std::vector<Value> parts{};       // The arguments, if it is a constructor's call.
    const Variable* named = nullptr;  // The `const`, if it is the name of one.

    [[nodiscard]] bool isFaulty() const { return type.isFaulty(); }
};

}  // namespace fragscope::wgsl
