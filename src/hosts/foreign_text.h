#pragma once

// What a text seems to be, when it is nothing that Fragscope can run.

#include <optional>
#include <string>
#include <string_view>

#include "hosts/clues.h"

namespace fragscope {
inline namespace deferred {

struct ForeignText {
    std::string_view name;
    std::string_view advice;  // A clause.
    ClueWord mark{};          // The word that gave it away.
    bool isGuess = false;

    /// Follows "this": "is HLSL; …".
    [[nodiscard]] std::string verdict() const {
        return (isGuess ? "seems to be " : "is ") + std::string(name) + "; " + std::string(advice);
    }
};

/// Only for a text that does not compile, since `#if 0` may hide anything in one that does.
[[nodiscard]] std::optional<ForeignText> foreignTextOf(const StageClues& text);

}  // namespace deferred
}  // namespace fragscope
