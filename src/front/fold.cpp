#include "front/fold.h"

#include <algorithm>
#include <tuple>

#include "program/expansion.h"

namespace fragscope {
namespace {

class CountingBuilder final : public Builder {
public:
    Ref constant(Word word) override { return word; }
    Ref apply(Op /*op*/, std::array<Ref, 4> /*operands*/) override { return ++count; }

    std::uint32_t count = 0;
};

std::vector<Word> foldAccess(const Expr& expr) {
    const Type& baseType = expr.operands[0]->type;
    const std::vector<Word>& whole = constantOf(*expr.operands[0]);
    const std::uint32_t count = expr.type.scalarCount();
    std::uint32_t first = 0;
    if (expr.kind == ExprKind::Member) first = baseType.structure->members[expr.member].offset;
    if (expr.kind == ExprKind::Index) {
        first = std::min(constantOf(*expr.operands[1])[0], baseType.indexCount() - 1) * count;
    }
    std::vector<Word> part(count);
    for (std::uint32_t at = 0; at < count; ++at) {
        part[at] = whole[expr.kind == ExprKind::Swizzle ? expr.swizzle[at] : first + at];
    }
    return part;
}

bool canFold(const Expr& expr) {
    switch (expr.kind) {
        case ExprKind::Assign:
        case ExprKind::Prefix:
        case ExprKind::Postfix:
        case ExprKind::Call: return false;
        case ExprKind::Builtin:
            return (expr.overload->traits & (kReadsQuad | kReadsTexture)) == 0 &&
                   !expr.overload->parameters.back().out;
        default: return expr.op != Operator::Comma;
    }
}

}  // namespace

std::vector<Word> foldConstant(const Expr& expr) {
    if (expr.kind == ExprKind::Literal || expr.kind == ExprKind::Variable) return constantOf(expr);
    if (!canFold(expr)) return {};
    for (const Expr* operand : expr.operands) {
        if (constantOf(*operand).empty()) return {};
    }
    if (isAccess(expr)) return foldAccess(expr);

    FoldingBuilder builder;
    std::vector<Scalars> operands;
    operands.reserve(expr.operands.size());
    for (const Expr* operand : expr.operands) {
        operands.push_back(constantScalars(builder, operand->type, constantOf(*operand)));
    }
    std::vector<Word> words;
    for (const Scalar scalar : expandOperation(expr, operands)) words.push_back(scalar.ref);
    return words;
}

std::uint32_t primitiveCount(const Expr& expr) {
    const bool isBinary = expr.kind == ExprKind::Binary ||
                          (expr.kind == ExprKind::Assign && expr.op != Operator::None);
    if (!isBinary && expr.kind != ExprKind::Builtin) return 0;
    CountingBuilder builder;
    std::vector<Scalars> operands;
    operands.reserve(expr.operands.size());
    for (const Expr* operand : expr.operands) {
        operands.emplace_back(operand->type.scalarCount(), Scalar{&builder, 0, operand->type.base});
    }
    if (isBinary) {
        std::ignore = expandBinary(expr.op, expr.operands[0]->type, operands[0],
                                   expr.operands[1]->type, operands[1]);
    } else {
        std::ignore = expandOperation(expr, operands);
    }
    return builder.count;
}

}  // namespace fragscope
