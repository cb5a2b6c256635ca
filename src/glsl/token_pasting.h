#pragma once

#include <vector>

#include "glsl/macros.h"

namespace fragscope {
inline namespace deferred {

/// A macro's body with each `a ## b` made one token. The parameters beside a `##` are replaced by
/// their `arguments`, as those were written, and the others are left to the caller.
[[nodiscard]] std::vector<Token> pastedBody(const Macro& macro,
                                            std::span<const std::vector<Token>> arguments, Span use,
                                            Macros& macros, FileSet& files);

}  // namespace deferred
}  // namespace fragscope
