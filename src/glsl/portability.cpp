#include "glsl/portability.h"

#include <algorithm>

#include "program/builtins.h"

namespace fragscope {
namespace {

/// The form that WebGL demands of ES 1.00: one counter, compared with and stepped by constants.
bool isCountedLoop(const Stmt& loop) {
    if (loop.children.size() != 1 || !loop.expr || !loop.step || loop.variable) return false;
    const Stmt& first = *loop.children[0];
    const auto actsOnCounter = [&](const Expr& expr, Operator lowest, Operator highest) {
        return expr.op >= lowest && expr.op <= highest &&
               expr.operands[0]->variable == first.variable &&
               (expr.operands.size() == 1 || !constantOf(*expr.operands[1]).empty());
    };
    return first.variable && first.variable->type.isScalar() && first.expr &&
           !constantOf(*first.expr).empty() && !loop.step->writes.empty() &&
           actsOnCounter(*loop.expr, Operator::Less, Operator::NotEqual) &&
           actsOnCounter(*loop.step, Operator::Add, Operator::Subtract);
}

class PortabilityCheck {
public:
    PortabilityCheck(const Program& program, Reporter& reporter)
        : program_(program),
          reporter_(reporter),
          es100_(program.dialect == Dialect::Es100),
          stepByCounter_(program.variables.size()),
          makeups_(program.sites.size()) {}

    void run() {
        for (const StructType& structure : program_.structs) {
            holdsArray_.push_back(std::ranges::any_of(
                structure.members, [&](const auto& member) { return holdsArray(member.type); }));
        }
        for (const Stmt& stmt : program_.stmts) {
            if (es100_ && stmt.loopSite != kNoSite) checkLoop(stmt);
        }
        // An operand comes before the expression that holds it.
        for (const Expr& expr : program_.exprs) {
            makeups_[expr.site] = makeupOf(expr);
            checkExpression(expr);
            if (es100_) checkEs100Expression(expr);
        }
        for (const Stmt& stmt : program_.stmts) {
            if (stmt.kind == StmtKind::Declare && stmt.expr) checkFirstValue(stmt);
        }
        for (const Function& function : program_.functions) {
            if (es100_) checkEs100Function(function);
        }
    }

private:
    /// What an expression is made of besides constants, from the most widely allowed to the least.
    enum class Makeup : std::uint8_t { LoopCounters, UniformsAndGlobals, Anything };

    [[nodiscard]] bool holdsArray(const Type& type) const {
        return type.isArray() || (type.structure && holdsArray_[type.structure->id]);
    }

    [[nodiscard]] Makeup makeupOf(const Expr& expr) const {
        if (!constantOf(expr).empty()) return Makeup::LoopCounters;
        if (const Variable* variable = expr.variable) {
            if (stepByCounter_[variable->id]) return Makeup::LoopCounters;
            const bool declaredOutside =
                variable->system == SystemValue::None &&
                (variable->storage == Storage::Uniform || variable->storage == Storage::Global);
            return declaredOutside ? Makeup::UniformsAndGlobals : Makeup::Anything;
        }
        if (expr.hasEffects ||
            (expr.overload && (expr.overload->traits & (kReadsTexture | kReadsQuad)) != 0)) {
            return Makeup::Anything;
        }
        Makeup makeup = Makeup::LoopCounters;
        for (const Expr* operand : expr.operands)
            makeup = std::max(makeup, makeups_[operand->site]);
        return makeup;
    }

    void checkLoop(const Stmt& loop) {
        if (isCountedLoop(loop)) {
            stepByCounter_[loop.children[0]->variable->id] = loop.step;
        } else {
            reporter_.unportable(loop.expr ? loop.expr->span : loop.span,
                                 "an ES 1.00 loop that is not a 'for' counting between constants");
        }
    }

    void checkExpression(const Expr& expr) {
        if (expr.function && !expr.function->body) {
            reporter_.unportable(expr.span, "a call of a function that is never defined");
        }
        // The checker itself makes a sequence of `f().length()`, with one span for it and its
        // count.
        if (expr.op != Operator::Comma || expr.operands[1]->span == expr.span) return;
        for (const Expr* operand : expr.operands) {
            if (operand->type.base == Base::Void || holdsArray(operand->type)) {
                reporter_.unportable(operand->span, "',' beside a void call or an array");
            }
        }
    }

    void checkEs100Expression(const Expr& expr) {
        for (const SiteId write : expr.writes) {
            const Site& store = program_.sites[write];
            if (const Expr* step = stepByCounter_[store.variable->id]; step && step != &expr) {
                reporter_.unportable(store.span, "an ES 1.00 loop that changes its own counter");
            }
        }
        if (expr.kind == ExprKind::Index) checkEs100Index(expr);
        const bool takesWhole = expr.kind == ExprKind::Assign || expr.op == Operator::Equal ||
                                expr.op == Operator::NotEqual;
        if (takesWhole) checkEs100Copy(*expr.operands[1]);
    }

    void checkEs100Index(const Expr& access) {
        const Expr& index = *access.operands[1];
        const Expr* root = rootOf(access.operands[0]);
        const bool mayBeAnything = program_.stage == Stage::Vertex && root->variable &&
                                   root->variable->storage == Storage::Uniform;
        if (!mayBeAnything && makeups_[index.site] != Makeup::LoopCounters) {
            reporter_.unportable(index.span,
                                 "an ES 1.00 index made of more than constants and loop counters");
        }
    }

    void checkEs100Copy(const Expr& value) {
        if (!holdsArray(value.type)) return;
        reporter_.unportable(value.span,
                             "assigning or comparing an ES 1.00 struct that holds an array");
    }

    void checkFirstValue(const Stmt& declare) {
        const Expr& value = *declare.expr;
        if (es100_) checkEs100Copy(value);
        if (declare.variable->storage == Storage::Global && constantOf(value).empty() &&
            (!es100_ || makeups_[value.site] == Makeup::Anything)) {
            reporter_.unportable(value.span, "a global variable whose first value is not constant");
        }
    }

    void checkEs100Function(const Function& function) {
        if (holdsArray(function.result)) {
            reporter_.unportable(function.nameSpan,
                                 "returning an ES 1.00 struct that holds an array");
        }
    }

    const Program& program_;
    Reporter& reporter_;
    bool es100_;
    std::vector<bool> holdsArray_;            // By StructType::id.
    std::vector<const Expr*> stepByCounter_;  // By Variable::id.
    std::vector<Makeup> makeups_;             // By site.
};

}  // namespace

void warnOfUnportableCode(const Program& program, Reporter& reporter) {
    PortabilityCheck(program, reporter).run();
}

}  // namespace fragscope
