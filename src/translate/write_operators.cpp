// The ExprWriter's operators.

#include <algorithm>
#include <cmath>

#include "translate/expr_writer.h"

namespace fragscope::wgsl {
namespace {

/// WebGPU refuses an expression that is some hundreds deep.
constexpr std::size_t kLongestChain = 200;

bool isShift(Operator op) { return op == Operator::ShiftLeft || op == Operator::ShiftRight; }
bool isBitwise(Operator op) { return op >= Operator::BitAnd && op <= Operator::BitXor; }
bool isDivision(Operator op) { return op == Operator::Divide || op == Operator::Modulo; }

/// With no rounding and no overflow, as WGSL works with abstract numbers.
double exactResult(Operator op, double left, double right, double inGlsl, bool isWhole) {
    switch (op) {
        case Operator::Add: return left + right;
        case Operator::Subtract: return left - right;
        case Operator::Multiply: return left * right;
        case Operator::Divide: return isWhole ? std::trunc(left / right) : left / right;
        case Operator::Modulo: return std::fmod(left, right);
        case Operator::ShiftLeft: return left * std::exp2(right);
        default: return inGlsl;
    }
}

/// Whether WGSL gives these whole constants GLSL's result, with no overflow.
bool staysExact(const Expr& expr) {
    const auto at = [](const Expr& each, std::size_t i) {
        const std::vector<Word>& words = constantOf(each);
        return numberOf(each.type.base, words[std::min(i, words.size() - 1)]);
    };
    for (std::size_t i = 0; i < expr.constant.size(); ++i) {
        const double result = at(expr, i);
        if (exactResult(expr.op, at(*expr.operands[0], i), at(*expr.operands[1], i), result,
                        true) != result) {
            return false;
        }
    }
    return true;
}

}  // namespace

Code ExprWriter::unary(const Expr& expr) {
    Code operand = value(*expr.operands[0]);
    switch (expr.op) {
        case Operator::Not: return unaryCode("!", operand);
        case Operator::BitNot: return unaryCode("~", concreteCode(operand, expr.type.base));
        case Operator::Negate: break;
        default: return operand;
    }
    if (expr.type.isMatrix())
        return binaryCode(Operator::Multiply,
                          numberCode(Base::Float, wordFromNumber(Base::Float, -1)), operand);
    const bool overflows =
        operand.abstract && expr.type.base == Base::Int && *operand.abstract == INT32_MIN;
    if (overflows || (expr.type.base == Base::Uint && !expr.constant.empty()))
        return literal(expr.type, expr.constant);
    return expr.type.base == Base::Uint
               ? binaryCode(Operator::Subtract, constantCode("0u"), operand)
               : unaryCode("-", operand);
}

Code ExprWriter::chain(const Expr& last) {
    std::vector<const Expr*> links{&last};
    for (const Expr* left = last.operands[0];
         left->kind == ExprKind::Binary && left->op != Operator::Comma &&
         !macroNames_.contains(left);
         left = left->operands[0]) {
        links.push_back(left);
    }
    const Expr& first = *links.back();
    const Expr& left = *first.operands[0];
    const bool isLogical = first.op == Operator::And || first.op == Operator::Or;
    Code code;
    // In `x * (x += 1.0)`, drivers read the first `x` only when they multiply.
    if (!isLogical && !left.hasEffects && rootOf(&left)->kind == ExprKind::Variable &&
        effects_.conflict(left, *first.operands[1])) {
        Code right = value(*first.operands[1]);
        if (right.stores) right = kept(right);
        code = operation(first, value(left), right);
        links.pop_back();
    } else {
        code = value(left);
    }
    for (; !links.empty(); links.pop_back()) {
        code = link(*links.back(), std::move(code));
        if (links.size() % kLongestChain == 0) code = kept(code, "partial");
    }
    return code;
}

Code ExprWriter::link(const Expr& expr, Code left) {
    if (expr.op == Operator::And || expr.op == Operator::Or) return logical(expr, left);
    const std::size_t start = before_.size();
    Code right = value(*expr.operands[1]);
    if (before_.size() > start && !left.isSettled &&
        effects_.conflict(*expr.operands[0], *expr.operands[1])) {
        left = kept(left, "held", start);
    }
    right.startsLine = startsLine(expr.operands[0]->span, expr.operands[1]->span);
    return operation(expr, std::move(left), std::move(right));
}

Code ExprWriter::logical(const Expr& expr, const Code& left) {
    Code right;
    Lines lines = apart([&] { right = value(*expr.operands[1]); });
    right.startsLine = startsLine(expr.operands[0]->span, expr.operands[1]->span);
    if (lines.empty()) return binaryCode(expr.op, left, right);
    Code test = nameCode(temporaryName("test"));
    test.isSettled = true;
    before_.push_back("var " + test.text + " = " + left.text + ";");
    lines.push_back(test.text + " = " + right.text + ";");
    addBranches(expr.op == Operator::And ? test : unaryCode("!", test), lines, {});
    return test;
}

std::optional<Code> ExprWriter::avoidConstFault(const Expr& expr, std::span<Code> operands,
                                                bool isFaulty) {
    if (!std::ranges::all_of(operands, &Code::isConst) || expr.constant.empty())
        return std::nullopt;
    if (!isFinite(expr.type, expr.constant)) {
        operands[0] = kept(operands[0]);
        return std::nullopt;
    }
    return isFaulty ? std::optional(literal(expr.type, expr.constant)) : std::nullopt;
}

Code ExprWriter::fitted(const Expr& expr, const Type& result, Code right) {
    const Expr& source = *expr.operands[1];
    const std::vector<Word>& words = constantOf(source);
    if (isShift(expr.op)) {
        if (right.isConst && std::ranges::any_of(words, [](Word count) { return count > 31; })) {
            std::vector<Word> counts = words;
            for (Word& count : counts) count &= 31U;
            right = literal(source.type, counts);
        }
        if (!right.abstract) right = converted(right, source.type, Base::Uint);
        return splat(right, Type::of(Base::Uint, source.type.rows), result.rows);
    }
    if (isBitwise(expr.op)) return splat(right, source.type, result.rows);
    const bool dividesByZero = isDivision(expr.op) && result.base != Base::Float && right.isConst &&
                               std::ranges::count(words, Word{0}) > 0;
    return dividesByZero ? kept(right, "divisor") : right;
}

Code ExprWriter::operation(const Expr& expr, Code left, Code right) {
    const Type& leftType = expr.operands[0]->type;
    const Type& rightType = expr.operands[1]->type;
    const bool isWhole = expr.type.base == Base::Int || expr.type.base == Base::Uint;
    const bool isConst = left.isConst && right.isConst && !expr.constant.empty();
    if (isConst) {
        std::array codes{std::move(left), std::move(right)};
        if (auto folded = avoidConstFault(expr, codes, isWhole && !staysExact(expr)))
            return *folded;
        left = std::move(codes[0]);
        right = std::move(codes[1]);
    }
    std::optional<double> abstract;
    if (left.abstract && right.abstract && isConst) {
        const double inGlsl = numberOf(expr.type.base, expr.constant[0]);
        abstract = exactResult(expr.op, *left.abstract, *right.abstract, inGlsl, isWhole);
        if (expr.type.base == Base::Bool || isShift(expr.op) ||
            wordFromNumber(expr.type.base, *abstract) != expr.constant[0]) {
            abstract.reset();
        }
    }
    if (!abstract && left.abstract && (right.abstract || isShift(expr.op)))
        left = concreteCode(left, leftType.base);

    if (expr.op == Operator::Xor) return binaryCode(Operator::NotEqual, left, right);
    if (expr.op == Operator::Equal || expr.op == Operator::NotEqual)
        return equality(expr.op, leftType, left, right);
    const bool addsMatrices = leftType == rightType && expr.op != Operator::Divide;
    if (expr.type.isMatrix() && expr.op != Operator::Multiply && !addsMatrices)
        return byColumn(expr.op, leftType, left, rightType, right);
    right = fitted(expr, expr.type, std::move(right));
    if (isBitwise(expr.op)) left = splat(left, leftType, expr.type.rows);
    Code code = arithmetic(expr, std::move(left), right);
    code.abstract = abstract;
    return code;
}

bool ExprWriter::needsRemainder(const Expr& expr) const {
    return expr.op == Operator::Modulo && expr.type.base == Base::Int && !rename_ &&
           expr.constant.empty() && !effects_.isNeverNegative(*expr.operands[0]);
}

Code ExprWriter::arithmetic(const Expr& expr, Code left, const Code& right) {
    if (!needsRemainder(expr)) return binaryCode(expr.op, std::move(left), right);
    const int rows = expr.type.rows;
    const std::string type = names_.of(expr.type);
    const std::string bits = names_.of(Type::of(Base::Uint, rows));
    const std::string name =
        names_.own(rows == 1 ? "remainder" : "remainder" + std::to_string(rows));
    needs_.helpers[name] =
        "// GLSL's %. It leaves a negative a to the driver, and most then divide its bits.\n" +
        blockOf("fn " + name + "(a: " + type + ", b: " + type + ") -> " + type,
                {"return " + type + "(" + bits + "(a) % " + bits + "(b));"});
    Code code = callCode(name, {splat(left, expr.operands[0]->type, rows),
                                splat(right, expr.operands[1]->type, rows)});
    code.isConst = false;
    return code;
}

Code ExprWriter::equality(Operator op, const Type& type, const Code& left, const Code& right) {
    if (type.isScalar()) return binaryCode(op, left, right);
    if (type.isVector())
        return callCode(op == Operator::Equal ? "all" : "any", {binaryCode(op, left, right)});
    // Neither may be read before the other has run.
    const bool stores = left.stores || right.stores;
    const Code a = stores ? kept(left) : repeatable(left);
    const Code b = repeatable(right);
    const bool isStruct = type.structure && !type.isArray();
    const std::size_t count = isStruct ? type.structure->members.size() : type.indexCount();
    Code all;
    for (std::size_t i = 0; i < count; ++i) {
        const std::string part = isStruct
                                     ? "." + ModuleNames::member(type.structure->members[i].name)
                                     : "[" + std::to_string(i) + "]";
        const Code one = equality(op, isStruct ? type.structure->members[i].type : type.indexed(),
                                  partCode(a, part), partCode(b, part));
        all = i == 0 ? one
                     : binaryCode(op == Operator::Equal ? Operator::And : Operator::Or, all, one);
    }
    return all;
}

Code ExprWriter::byColumn(Operator op, const Type& leftType, Code left, const Type& rightType,
                          Code right) {
    left = right.stores ? kept(left) : repeatable(left);
    right = repeatable(right);
    const Type& matrix = leftType.isMatrix() ? leftType : rightType;
    std::vector<Code> columns;
    for (int i = 0; i < matrix.columns; ++i) {
        const std::string index = "[" + std::to_string(i) + "]";
        columns.push_back(binaryCode(op, leftType.isMatrix() ? partCode(left, index) : left,
                                     rightType.isMatrix() ? partCode(right, index) : right));
    }
    return callCode(names_.of(matrix), columns);
}

}  // namespace fragscope::wgsl
