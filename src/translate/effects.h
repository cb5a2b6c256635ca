#pragma once

// What a Program's code reads and changes, which decides the order that WGSL must be given it in.

#include <functional>
#include <set>
#include <vector>

#include "program/program.h"

namespace fragscope::wgsl {

/// Each node, in no particular order.
void forEachExpr(const Expr& root, const std::function<void(const Expr&)>& visit);
void forEachStmt(const Stmt& root, const std::function<void(const Stmt&)>& visit);
[[nodiscard]] bool mentions(const Expr& expr, const Variable& variable);
[[nodiscard]] bool mentions(const Stmt& stmt, const Variable& variable);

class Effects {
public:
    /// A null among them stands for the pixel, which `discard` changes.
    using Variables = std::set<const Variable*>;

    explicit Effects(const Program& program);

    [[nodiscard]] Variables writesOf(const Expr& expr) const;
    /// Whether either changes what the other names, so that their order matters.
    [[nodiscard]] bool conflict(const Expr& a, const Expr& b) const;
    /// Whether it may as well be worked out where its value is not wanted.
    [[nodiscard]] bool isHarmless(const Expr& expr) const;

    /// Of whole numbers, as far as is plain to see. A count is taken never to overflow.
    [[nodiscard]] bool isNeverNegative(const Expr& whole) const;

    [[nodiscard]] bool changesGlobals(const Function& function) const {
        return !functions_[function.id].writes.empty();
    }
    /// It has a body, and so has all that it calls.
    [[nodiscard]] bool isDefined(const Function& function) const {
        return functions_[function.id].isDefined;
    }
    /// How many places store to it, its declaration aside.
    [[nodiscard]] int storesTo(const Variable& variable) const {
        return variables_[variable.id].stores;
    }
    /// Whether a texture is read with filtering, for which WGSL needs a sampler.
    [[nodiscard]] bool isSampled(const Variable& texture) const {
        return variables_[texture.id].isSampled;
    }
    [[nodiscard]] bool isNamedOutsideMain(const Variable& variable) const {
        return variables_[variable.id].isNamedOutsideMain;
    }
    /// Whether `main`, a function that it calls, or a global's first value names it.
    [[nodiscard]] bool isReached(const Variable& global) const {
        return reached_.contains(&global);
    }

private:
    struct OfFunction {
        Variables reads;  // These two hold only globals.
        Variables writes;
        std::size_t size = 0;  // In sites, with its callees'. It saturates.
        bool isDefined = false;
    };
    struct OfVariable {
        int stores = 0;
        bool isSampled = false;
        bool countsUp = false;  // From zero or more, by `++` alone.
        bool isNamedOutsideMain = false;
    };

    void noteSite(const Site& site, const Program& program);
    void noteCounting(const Site& site);
    void noteSampling(const Expr& call);
    void finish(const Function& function);
    [[nodiscard]] Variables readsOf(const Expr& expr) const;

    std::vector<OfFunction> functions_;
    std::vector<OfVariable> variables_;
    Variables reached_;
};

}  // namespace fragscope::wgsl
