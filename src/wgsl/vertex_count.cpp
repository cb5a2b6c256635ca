#include "wgsl/vertex_count.h"

#include <algorithm>
#include <optional>

#include "program/draw_call.h"

namespace fragscope::wgsl {
namespace {

class VertexCounter {
public:
    VertexCounter(const Program& vertex, const SourceSet& files)
        : files_(files), holdsIndex_(vertex.variables.size()) {
        for (const Variable& variable : vertex.variables)
            holdsIndex_[variable.id] = variable.system == SystemValue::VertexId;
        // A function comes before its callers, so each round follows the index one call further.
        constexpr int kRounds = 4;
        for (int round = 0; round < kRounds; ++round) {
            for (const Site& site : vertex.sites) followIndex(site);
        }
        for (const Site& site : vertex.sites) examine(site);
    }

    [[nodiscard]] std::uint32_t count() const {
        if (table_) return std::clamp(*table_, 3U, kMaxVertices);
        if (named_ > kStripVertices) return (named_ + 2) / 3 * 3;
        // Where the two bits make one large triangle, the strip's second one is out of sight.
        const bool isStrip = named_ == kStripVertices || (takesFirstBit_ && takesSecondBit_);
        return isStrip ? kStripVertices : 3;
    }

private:
    [[nodiscard]] bool isIndex(const Expr* expr) const {
        while (expr->kind == ExprKind::Construct && expr->type.isScalar() &&
               !expr->operands.empty())
            expr = expr->operands[0];
        return expr->kind == ExprKind::Variable && holdsIndex_[expr->variable->id];
    }

    /// The operator and the number of `index OP number`. It is read from the text, since some of
    /// WGSL's operators become calls.
    [[nodiscard]] std::optional<std::pair<std::string_view, Word>> operationOn(
        const Expr& expr) const {
        if (expr.operands.size() != 2 || !isIndex(expr.operands[0])) return std::nullopt;
        const Span left = expr.operands[0]->span;
        const Expr& right = *expr.operands[1];
        if (constantOf(right).size() != 1 || right.type.base == Base::Float ||
            right.span.file != left.file || right.span.begin < left.end) {
            return std::nullopt;
        }
        std::string_view op = files_.textOf({left.file, left.end, right.span.begin});
        op.remove_prefix(std::min(op.find_first_not_of(" \t\r\n"), op.size()));
        return std::pair(op.substr(0, op.find_first_of(" \t\r\n")), constantOf(right)[0]);
    }

    /// Whether it is the index, or what is left of that within one shape, as `index % 6` is.
    [[nodiscard]] bool countsVertices(const Expr& expr) const {
        const auto operation = operationOn(expr);
        return isIndex(&expr) || (operation && operation->second > 2 &&
                                  (operation->first == "%" || operation->first == "&"));
    }

    void followIndex(const Site& site) {
        if (site.kind == SiteKind::Declare && site.expr && countsVertices(*site.expr))
            holdsIndex_[site.variable->id] = true;
        if (site.kind != SiteKind::Expression || site.expr->kind != ExprKind::Call) return;
        for (std::size_t i = 0; i < site.expr->operands.size(); ++i) {
            if (countsVertices(*site.expr->operands[i]))
                holdsIndex_[site.expr->function->parameters[i]->id] = true;
        }
    }

    void noteVertex(Word index) {
        if (index < kMaxVertices - 3) named_ = std::max(named_, index + 1);
    }

    void examine(const Site& site) {
        if (site.kind == SiteKind::Condition && site.stmt->kind == StmtKind::Switch &&
            countsVertices(*site.expr)) {
            for (const Stmt* child : site.stmt->children) {
                if (child->kind == StmtKind::Case && child->expr)
                    noteVertex(constantOf(*child->expr)[0]);
            }
        }
        if (site.kind != SiteKind::Expression) return;
        const Expr& expr = *site.expr;
        if (expr.kind == ExprKind::Index && countsVertices(*expr.operands[1]))
            table_ = std::min(table_.value_or(UINT32_MAX), expr.operands[0]->type.indexCount());
        const auto operation = operationOn(expr);
        if (!operation) return;
        const auto is = [&](std::string_view op, Word number) {
            return *operation == std::pair(op, number);
        };
        if (operation->first == "==") noteVertex(operation->second);
        takesFirstBit_ |= is("&", 1) || is("%", 2);
        takesSecondBit_ |=
            is("&", 2) || is(">>", 1) || is("/", 2) || is("<", 2) || is(">", 1) || is(">=", 2);
    }

    const SourceSet& files_;
    std::vector<bool> holdsIndex_;        // By variable.
    std::optional<std::uint32_t> table_;  // The size of the shortest array that it picks from.
    std::uint32_t named_ = 0;             // One more than the highest that it is compared with.
    bool takesFirstBit_ = false;
    bool takesSecondBit_ = false;
};

}  // namespace

std::uint32_t usualVertexCount(const Program& vertex, const SourceSet& files) {
    return VertexCounter(vertex, files).count();
}

}  // namespace fragscope::wgsl
