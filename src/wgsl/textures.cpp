#include "wgsl/textures.h"

#include "wgsl/checker.h"

namespace fragscope::wgsl {

std::span<const std::string_view> textureTypeNames() { return {}; }
std::span<const std::string_view> textureFunctionNames() { return {}; }

ValueType textureType(Checker& /*checker*/, const syntax::Expr& /*source*/) { return {}; }
std::string nameOfTexture(const ValueType& /*type*/) { return "texture"; }
Value callTextureBuiltin(ValueMaker& /*maker*/, BuiltinCall /*call*/) { return {}; }

}  // namespace fragscope::wgsl
