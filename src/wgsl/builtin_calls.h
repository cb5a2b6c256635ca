#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "wgsl/value_maker.h"

namespace fragscope::wgsl {

struct BuiltinCall {
    const syntax::Expr& source;
    std::optional<ValueType> typeArgument;  // Of `bitcast<T>`. No other is given one.
    std::vector<Value> arguments;           // None is faulty or void.
};

/// All of WGSL's built-in functions but its constructors, sorted.
[[nodiscard]] std::span<const std::string_view> builtinFunctionNames();
/// `call` names one of those.
[[nodiscard]] Value callBuiltin(ValueMaker& maker, BuiltinCall call);

}  // namespace fragscope::wgsl
