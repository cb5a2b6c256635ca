#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "wgsl/builtin_calls.h"

namespace fragscope::wgsl {

class Checker;

/// The names of the types of textures and samplers, and of the functions that take them. Sorted.
[[nodiscard]] std::span<const std::string_view> textureTypeNames();
[[nodiscard]] std::span<const std::string_view> textureFunctionNames();

/// `source` is one of `textureTypeNames`, with any templates.
[[nodiscard]] ValueType textureType(Checker& checker, const syntax::Expr& source);
/// Of a Texture or a Sampler.
[[nodiscard]] std::string nameOfTexture(const ValueType& type);
/// `call` names one of `textureFunctionNames`.
[[nodiscard]] Value callTextureBuiltin(ValueMaker& maker, BuiltinCall call);

}  // namespace fragscope::wgsl
