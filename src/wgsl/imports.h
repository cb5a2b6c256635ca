#pragma once

#include <string>
#include <vector>

#include "wgsl/syntax.h"
#include "wgsl/wgsl_files.h"

namespace fragscope::wgsl {

/// Takes the `import` statements out of `tokens`, and makes one name of each path such as
/// `bindings::view`. Gives the declarations that Bevy supplies for them, and reports the others.
[[nodiscard]] std::string resolveImports(std::vector<Token>& tokens, WgslFiles& files,
                                         syntax::Module& module);

}  // namespace fragscope::wgsl
