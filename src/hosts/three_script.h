#pragma once

// A material as people keep it: in JavaScript, TypeScript or a page.

#include <string_view>

#include "hosts/imported_shader.h"

namespace fragscope {
inline namespace deferred {

/// Whether `text` is a script that makes a material or holds a shader, and is not itself GLSL.
[[nodiscard]] bool isShaderScript(std::string_view text);

/// The first material's stages, as the files `name`.frag and `name`.vert. Its defines go above
/// them. Pragmas at the fragment stage's end have its other settings, and notes of all that is left
/// out.
[[nodiscard]] ImportedShader importScript(std::string_view name, std::string_view text);

}  // namespace deferred
}  // namespace fragscope
