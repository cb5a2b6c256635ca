#pragma once

// Which variable a reference or a pointer is a view of, in a module with no errors.

#include <vector>

#include "wgsl/checker.h"

namespace fragscope::wgsl {

struct Reference {
    /// A `var`, or a parameter that is a pointer. Null if the expression is a plain value.
    const Variable* root = nullptr;
    bool isPartial = false;
};

[[nodiscard]] inline bool picksFrom(const syntax::Expr& expr) {
    using enum syntax::ExprKind;
    return expr.kind == Member || expr.kind == Index || expr.kind == AddressOf ||
           expr.kind == Dereference;
}

[[nodiscard]] inline Reference referenceOf(const syntax::Expr& whole, const Checker& checker) {
    bool isPartial = false;
    const syntax::Expr* expr = &whole;
    for (; picksFrom(*expr); expr = expr->operands[0])
        isPartial |=
            expr->kind == syntax::ExprKind::Member || expr->kind == syntax::ExprKind::Index;
    const Meaning* meaning = checker.meaningOf(expr->word);
    if (!meaning || expr->kind != syntax::ExprKind::Name) return {};
    if (meaning->place)
        return {rootOf(meaning->place)->variable, isPartial || isAccess(*meaning->place)};
    if (!meaning->space && meaning->type.form != Form::Pointer) return {};
    return {meaning->variable, isPartial};
}

/// Whether using it as a value reads the memory that it names, which using a pointer does not.
[[nodiscard]] inline bool isLoad(const syntax::Expr& expr, const Checker& checker) {
    if (expr.kind != syntax::ExprKind::Name) return expr.kind != syntax::ExprKind::AddressOf;
    const Meaning* meaning = checker.meaningOf(expr.word);
    return meaning && meaning->type.form != Form::Pointer;
}

/// The Binaries down the left side of `last`, from the first that is evaluated.
[[nodiscard]] inline std::vector<const syntax::Expr*> chainOf(const syntax::Expr& last) {
    std::vector<const syntax::Expr*> links{&last};
    while (links.back()->operands[0]->kind == syntax::ExprKind::Binary)
        links.push_back(links.back()->operands[0]);
    return {links.rbegin(), links.rend()};
}

}  // namespace fragscope::wgsl
