#pragma once

#include <span>
#include <vector>

#include "wgsl/lexer.h"

namespace fragscope::wgsl {

struct MarkedToken : Token {
    bool isTemplateBracket = false;
};

/// Tells the `<` and `>` of `array<f32, 2>` from comparisons, by the specification's "template list
/// discovery". A `>>` or a `>=` that closes a list is split. The result finishes with one End.
[[nodiscard]] std::vector<MarkedToken> markTemplateLists(std::span<const Token> tokens);

}  // namespace fragscope::wgsl
