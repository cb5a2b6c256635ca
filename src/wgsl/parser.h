#pragma once

#include <vector>

#include "wgsl/lexer.h"
#include "wgsl/syntax.h"

namespace fragscope::wgsl {

/// Appends the directives and declarations of one file. The text that `tokens` view must last as
/// long as `module`.
void parse(std::vector<Token> tokens, Reporter& reporter, syntax::Module& module);

}  // namespace fragscope::wgsl
