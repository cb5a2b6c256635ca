#pragma once

#include "eval/places.h"

namespace fragscope::eval {

/// Turns one stage into nodes, in the order of events that eval/trace.h describes.
class Lowering {
public:
    Lowering(const Shader& shader, const Program& program, Variant variant);

    [[nodiscard]] Ir run() &&;

private:
    /// The labels that jumps go to.
    struct Scope {
        const Function* function = nullptr;
        std::uint32_t returnLabel = kNone;
        std::uint32_t breakLabel = kNone;
        std::uint32_t continueLabel = kNone;
    };

    /// What an assignment writes: its root variable, and then each access that narrows it.
    using Target = std::vector<std::pair<const Expr*, Place>>;

    [[nodiscard]] bool watches(SiteId site) const {
        return watch_ == Watch::Lines ? omitted_[site] == 0
                                      : watch_ == Watch::Everything || site == watchedSite_;
    }
    /// In half mode, the value as a place of this type and precision holds it.
    Scalars halved(SiteId site, const Type& type, Precision precision, Scalars value);
    /// The same for an expression's own value.
    Scalars halved(const Expr& expr, Scalars value);
    void halveInPlace(SiteId site, const Place& place, Precision precision);
    void charge(SiteId site);
    /// What an expression comes to, given what the CPU computed for it.
    [[nodiscard]] Scalars adopt(const Expr& expr, Scalars computed);
    /// The site has run, and has this value.
    void finish(SiteId site, const Scalars& value);
    /// The site has run, and its value is its variable.
    void finishVariable(SiteId site);
    /// A Write or an OutArgument has stored to its target.
    void finishStore(SiteId site, const Target& target);
    void observePlace(SiteId site, const Place& place);
    void checkColorIsWritten();

    // lower_statements.cpp
    void lowerBody(const Function& function);
    void lower(const Stmt& stmt);
    void lowerDeclare(const Stmt& stmt);
    Scalar lowerCondition(const Stmt& stmt);
    void lowerIf(const Stmt& stmt);
    void lowerLoop(const Stmt& stmt);
    void lowerSwitch(const Stmt& stmt);
    void lowerReturn(const Stmt& stmt);
    Place resultOf(const Function& function);
    Place fellOffEnd(const Function& function);

    // lower_expressions.cpp
    Scalars lower(const Expr& expr);
    Place lowerPlace(const Expr& expr);
    Place narrow(Place whole, const Expr& access);
    void finishBase(const Expr& expr, const Place& place);
    Scalars finishRead(const Expr& expr, const Place& place, bool partly = false);
    Target lowerTarget(const Expr& expr);
    Scalars readTarget(const Target& target, bool partly = false);
    Scalars lowerChain(const Expr& last);
    Scalars lowerLogical(const Expr& expr, Scalars left);
    Scalars lowerTernary(const Expr& expr);
    [[nodiscard]] bool isSpeculable(const Expr& expr, int& budget) const;
    Scalars speculate(const Expr& expr);
    Scalars lowerAssignment(const Expr& expr);
    Scalars lowerOperation(const Expr& expr);
    Scalars lowerCall(const Expr& expr);

    const Program& program_;
    Watch watch_;
    SiteId watchedSite_;
    std::vector<bool> adopted_;  // These two are by site, or empty.
    std::vector<std::uint8_t> omitted_;
    Survey survey_;
    IrBuilder builder_;
    Places places_;
    std::vector<std::uint32_t> routines_;  // By `Function::id`.
    Scope scope_;
    bool speculating_ = false;
};

}  // namespace fragscope::eval
