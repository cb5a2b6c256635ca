#pragma once

#include <optional>
#include <span>

#include "glsl/file_set.h"

namespace fragscope {

/// Evaluates the integer expression that `tokens` start with, for `#if` or `#line`, and removes
/// it from them. Macros have been replaced. Reports a fault, at `directive` if the line ends early.
[[nodiscard]] std::optional<std::int32_t> takeDirectiveExpression(std::span<const Token>& tokens,
                                                                  Span directive, FileSet& files);

}  // namespace fragscope
