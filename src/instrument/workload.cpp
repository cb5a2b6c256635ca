#include "instrument/workload.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "program/builtins.h"
#include "program/half.h"

namespace fragscope {
namespace {

constexpr int kMaxCountedIterations = 1024;
/// Mesa unrolls up to 32 iterations, and `countOf` gives one more for a `<`.
constexpr int kMostUnrolled = 33;

void operator+=(Workload::Size& sum, Workload::Size part) {
    sum.nodes += part.nodes;
    sum.cost += part.cost;
    sum.branches += part.branches;
    sum.loops += part.loops;
    sum.iterations += part.iterations;
}

std::optional<double> constantNumber(const Expr* expr) {
    if (!expr || !expr->type.isScalar() || constantOf(*expr).empty()) return std::nullopt;
    return numberOf(expr->type.base, constantOf(*expr)[0]);
}

/// What `i++`, `--i` or `i += 2` adds to `counter`.
std::optional<double> strideOf(const Expr& step, const Variable* counter) {
    if (step.writes.empty() || step.operands[0]->variable != counter) return std::nullopt;
    if (step.op != Operator::Add && step.op != Operator::Subtract) return std::nullopt;
    const auto amount = step.kind == ExprKind::Assign ? constantNumber(step.operands[1]) : 1;
    return amount && step.op == Operator::Subtract ? -*amount : amount;
}

}  // namespace

Workload::Workload(const Program& program, bool half)
    : half_(roundsHalves(program, half)),
      writesByVariable_(program.variables.size()),
      sizeByFunction_(program.functions.size()) {
    for (const Site& site : program.sites) {
        if (site.kind == SiteKind::Write || site.kind == SiteKind::OutArgument) {
            ++writesByVariable_[site.variable->id];
        }
    }
    for (const Variable& variable : program.variables) {
        if (variable.type.isArray() && writesByVariable_[variable.id] > 0) {
            writtenArrayScalars_ += variable.type.scalarCount();
        }
    }
    for (const Function* function : program.reachable) {
        sizeByFunction_[function->id] = measure(function->body);
    }
    total_ = sizeByFunction_[program.main->id];
    for (const Stmt* global : program.globals) total_ += measure(global);
}

double Workload::compileSeconds(std::string_view renderer) const {
    // Each of these alone took Mesa 22.3's llvmpipe about a second. The last two grow with their
    // square, since an array that is written at a varying index becomes a branch for each element.
    constexpr double kNodes = 3000;
    constexpr double kBranches = 300;
    constexpr double kArrayScalars = 180;
    // So did this many loops in a row, and each further one doubled the time.
    constexpr double kLoops = 10;
    if (renderer.find("SwiftShader") != std::string_view::npos) return total_.nodes / kNodes;
    if (renderer.find("llvmpipe") == std::string_view::npos) return 0;
    const double branches = total_.branches / kBranches;
    const double scalars = writtenArrayScalars_ / kArrayScalars;
    return total_.nodes / kNodes + branches * branches + scalars * scalars +
           std::ldexp(1.0, static_cast<int>(std::min(total_.loops - kLoops, 1e6)));
}

std::optional<int> Workload::countOf(const Stmt& loop) const {
    if (loop.children.size() != 1 || !loop.expr || !loop.step) return std::nullopt;
    const Variable* counter = loop.children[0]->variable;
    const Expr& test = *loop.expr;
    if (!counter || writesByVariable_[counter->id] != 1 || test.kind != ExprKind::Binary ||
        test.operands[0]->variable != counter) {
        return std::nullopt;
    }
    // In binary16 a counter may round back to where it was, and so never reach its bound.
    if (half_ && isHalf(counter->type, counter->precision)) return std::nullopt;
    const auto first = constantNumber(loop.children[0]->expr);
    const auto bound = constantNumber(test.operands[1]);
    const auto stride = strideOf(*loop.step, counter);
    if (!first || !bound || !stride) return std::nullopt;
    const bool rises = test.op == Operator::Less || test.op == Operator::LessEqual;
    // An unsigned counter that falls may wrap before it is past its bound.
    const bool falls = (test.op == Operator::Greater || test.op == Operator::GreaterEqual) &&
                       counter->type.base != Base::Uint;
    if (!(rises && *stride > 0) && !(falls && *stride < 0)) return std::nullopt;
    // Within these bounds an integer cannot wrap, and a float cannot be too large to step.
    const double reach = std::abs(*first) + std::abs(*bound) + std::abs(*stride);
    if (!(reach < 1e9 && reach < 1e5 * std::abs(*stride))) return std::nullopt;
    const double count = std::max((*bound - *first) / *stride + 1, 0.0);
    if (count > kMaxCountedIterations + 1) return std::nullopt;
    return static_cast<int>(count);
}

Workload::Size Workload::measure(const Expr* expr) {
    Size size;
    if (!expr) return size;
    std::uint32_t chain = 0;
    for (; expr->kind == ExprKind::Binary; expr = expr->operands[0]) {
        size += {1, 1};
        size += measure(expr->operands[1]);
        longestChain_ = std::max(longestChain_, ++chain);
    }
    size += {1, 1};
    for (const Expr* operand : expr->operands) size += measure(operand);
    if (expr->overload && (expr->overload->traits & kReadsQuad) != 0) readsQuad_ = true;
    if (expr->kind == ExprKind::Call) size += sizeByFunction_[expr->function->id];
    return size;
}

Workload::Size Workload::measure(const Stmt* stmt) {
    if (!stmt) return {};
    Size size = measure(stmt->expr);
    size += measure(stmt->step);
    size += measure(stmt->body);
    size += measure(stmt->otherwise);
    if (stmt->loopSite != kNoSite) {
        hasLoops_ = true;
        const std::optional<int> count = countOf(*stmt);
        size.cost = count ? size.cost * (*count + 1) : std::numeric_limits<double>::infinity();
        size.iterations = count ? (size.iterations + 1) * (*count + 1) : size.cost;
        if (!count || *count > kMostUnrolled) size.loops = 1;
    }
    if (stmt->kind == StmtKind::If || stmt->kind == StmtKind::Case) ++size.branches;
    if (stmt->variable) size.cost += stmt->variable->type.scalarCount();
    for (const Stmt* child : stmt->children) size += measure(child);
    return size;
}

}  // namespace fragscope
