#pragma once

#include <span>
#include <string_view>

#include "wgsl/builtin_calls.h"

namespace fragscope::wgsl {

class Checker;

/// The names of the types of textures and samplers, sorted.
[[nodiscard]] std::span<const std::string_view> textureTypeNames();
/// `source` is one of those, with any templates.
[[nodiscard]] ValueType textureType(Checker& checker, const syntax::Expr& source);

/// `call` names one of `textureRows`.
[[nodiscard]] Value callTextureBuiltin(ValueMaker& maker, BuiltinCall& call);

}  // namespace fragscope::wgsl
