#pragma once

#include "glsl/checker.h"
#include "glsl/desktop_versions.h"

namespace fragscope {
inline namespace deferred {

/// The part of a Checker that takes a language's liberties. It makes only such nodes as GLSL ES
/// has, so nothing after the checker needs to know of them.
class LibertyChecker {
public:
    explicit LibertyChecker(Checker& checker)
        : checker_(checker),
          rules_(checker.program_.rules),
          reporter_(checker.reporter_),
          warnings_(rules_, reporter_) {}

    /// `value` inside a constructor, if the language converts it to `wanted` unasked. Otherwise
    /// `value` itself.
    const Expr* convert(const Expr& value, const Type& wanted);
    /// Converts the one of two operands that can become the other's kind of number.
    void balance(const Expr*& left, const Expr*& right);
    /// A Call or a Builtin that takes these arguments, once they are converted. Null if none does.
    Expr* resolve(const syntax::Expr& source, Checker::Operands arguments);
    /// A list in braces, or a value in one.
    const Expr* list(const syntax::Expr& source, const Type& type);
    /// `value` is not null, and has the variable's type.
    void giveDefault(Variable& uniform, const Expr& value);
    void allowComputed(Variable& constant, const Expr& value);
    const Expr* swizzleScalar(const syntax::Expr& source, const Expr* scalar);

private:
    struct Candidate;

    [[nodiscard]] bool converts(const Type& from, const Type& to) const;
    std::span<const Function* const> functionsNamed(Symbol name);
    std::vector<Candidate> candidatesFor(const Token& name, Checker::Operands arguments);

    Checker& checker_;
    const LanguageRules& rules_;
    Reporter& reporter_;
    VersionWarnings warnings_;
};

}  // namespace deferred
}  // namespace fragscope
