#pragma once

// What the words of a text say that it is, for one that is pasted or dropped, and not yet checked.

#include <set>
#include <string>
#include <string_view>

namespace fragscope {
inline namespace deferred {

struct TextSort {
    bool isVertexStage = false;
    bool isFragmentStage = false;  // Surely so, though it may hold a vertex stage too.
    bool needsNoMain = false;      // Its host has another way to start.
    /// It has a `main`, and neither holds a vertex stage nor names one.
    bool takesVertexStage = false;
    /// What it declares as `varying`, or as `out` in a vertex stage and `in` in any other.
    std::set<std::string> varyings{};
    std::string verdict{};  // As `ForeignText::verdict`. Empty if it is not foreign.
};

[[nodiscard]] TextSort sortOfText(std::string_view text);

}  // namespace deferred
}  // namespace fragscope
