#pragma once

#include <string>

#include "glsl/check.h"
#include "glsl/syntax.h"

namespace fragscope {

/// Code of our own to read after a shader's shown stage, and a change to make to the tree of
/// both before it is checked.
class Amendment {
public:
    virtual ~Amendment() = default;

    /// It becomes a file that has no name.
    [[nodiscard]] virtual std::string text() const = 0;
    /// The declarations of `text` are the tree's last. It is not called after a syntax error.
    virtual void rewrite(syntax::Tree& /*tree*/) const {}
    /// Whether `text` has a `main` that runs in place of the shader's.
    [[nodiscard]] virtual bool replacesMain() const { return false; }
};

[[nodiscard]] Checked checkAmended(const Sources& sources, const Amendment& amendment);

}  // namespace fragscope
