#pragma once

#include "glsl/parser.h"

namespace fragscope {
inline namespace deferred {

/// The parts of a Parser's grammar that GLSL ES lacks.
class DesktopParser {
public:
    explicit DesktopParser(Parser& parser) : parser_(parser) {}

    /// The brackets after `layout`. Only a location changes what a shader computes.
    void layout(syntax::Qualifiers& result);
    /// `{1.0, 2.0}`
    syntax::Expr* list();

private:
    void judgeLayout(const Token& name);

    Parser& parser_;
};

}  // namespace deferred
}  // namespace fragscope
