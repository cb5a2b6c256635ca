#pragma once

// Splits JavaScript or TypeScript into tokens, well enough to find the literals in it. JSX and the
// HTML around a script come out as nonsense, which ends with its line and does no harm.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace fragscope {
inline namespace deferred {

struct ScriptToken {
    enum class Kind : std::uint8_t { Name, Number, String, Sign };

    Kind kind = Kind::Sign;
    bool startsLine = false;
    std::string_view text;     // A string has its quotes, which may be backticks.
    std::uint32_t length = 1;  // In tokens. An opening bracket's goes up to its closing one.
    std::uint32_t inside =
        0;  // How far back the bracket is that it lies in. Zero if there is none.
};

using ScriptTokens = std::span<const ScriptToken>;

/// They point into `text`.
[[nodiscard]] std::vector<ScriptToken> tokensOfScript(std::string_view text);

/// `text` starts with the `${` of a template. Returns the length up to and with its `}`.
[[nodiscard]] std::size_t lengthOfSubstitution(std::string_view text);

/// The expression that `tokens` start with.
[[nodiscard]] ScriptTokens firstExpression(ScriptTokens tokens);
/// What lies between the commas inside the bracket that `tokens` start with.
[[nodiscard]] std::vector<ScriptTokens> itemsInside(ScriptTokens tokens);
/// As they are written.
[[nodiscard]] std::string_view textOfTokens(ScriptTokens tokens);

}  // namespace deferred
}  // namespace fragscope
