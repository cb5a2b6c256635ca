#pragma once

#include "program/shader.h"

namespace fragscope {
inline namespace deferred {

/// Where in the shown stage an expression is worked out.
struct WatchPlace {
    /// Just after this statement or condition, or before it if it jumps.
    const Site* site = nullptr;
    /// Or else between two statements, at the start of this span.
    Span between{};
    /// The site is the condition of an `if`, and it comes after the whole of that.
    bool afterIf = false;
};

/// What a front end makes of a shader with a watch put in.
struct CheckedWithWatch {
    Checked checked;
    const Expr* watched = nullptr;  // Null if there is no shader, or no code at that place.
};

}  // namespace deferred
}  // namespace fragscope
