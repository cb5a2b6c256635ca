#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "front/source_set.h"

namespace fragscope::wgsl {

/// Keywords are Names. A Number is all that could belong to one, and may be ill-formed.
enum class TokenKind : std::uint8_t { End, Name, Number, Punctuation, Stray };

struct Token {
    TokenKind kind = TokenKind::End;
    std::string_view text;
    Span span;
    bool startsLine = false;
};

struct LexedText {
    std::vector<Token> tokens;  // The last is an End.
    std::vector<Comment> comments;
    /// Lines that start with `#`, from there to their end, or to that of a list in braces after
    /// `#import`. They yield no tokens.
    std::vector<Span> directives;
};

/// Takes any text, which the tokens view. It reports only a comment that is never closed.
[[nodiscard]] LexedText lex(std::string_view text, std::uint32_t file, Reporter& reporter);
/// The tokens of one of that text's directives, after its `#`, with an End.
[[nodiscard]] std::vector<Token> tokensOfDirective(std::string_view text, Span directive);

[[nodiscard]] bool isKeyword(std::string_view word);
/// Whether WGSL keeps it for later use, so that it cannot be a name.
[[nodiscard]] bool isReserved(std::string_view word);
[[nodiscard]] std::span<const std::string_view> keywords();

}  // namespace fragscope::wgsl
