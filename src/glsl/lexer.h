#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "front/source_set.h"
#include "glsl/token.h"

namespace fragscope {

struct LexedFile {
    std::vector<Token> tokens;  // The last is an End that starts a line.
    std::vector<Comment> comments;
};

/// Splits a file into preprocessing tokens. A Stray is no error yet: `#if 0` may hide it.
[[nodiscard]] LexedFile lex(std::string_view text, std::uint32_t file, Lexicon& lexicon,
                            Reporter& reporter);

struct Literal {
    Base base = Base::Int;
    Word value = 0;
    bool hasSuffix = false;
};

/// The value of a Number token, or nothing after reporting why it has none.
[[nodiscard]] std::optional<Literal> readLiteral(const std::string& spelling, Span span,
                                                 Reporter& reporter);

}  // namespace fragscope
