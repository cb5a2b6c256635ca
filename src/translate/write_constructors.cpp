// The ExprWriter's constructors. WGSL's convert nothing, and take just as many scalars as they
// hold.

#include <algorithm>
#include <cmath>

#include "translate/expr_writer.h"

namespace fragscope::wgsl {

Code ExprWriter::converted(const Code& code, const Type& type, Base base) {
    if (type.base == base) return code;
    Code result = callCode(names_.of(Type::of(base, type.rows)), {Code{code}});
    if (code.abstract) {
        const double number = type.base == Base::Float && base != Base::Bool
                                  ? std::trunc(*code.abstract)
                                  : *code.abstract;
        const bool wraps = type.base == Base::Int && base == Base::Uint;
        result = numberCode(base, wordFromNumber(wraps ? Base::Int : base, number));
    }
    return result;
}

Code ExprWriter::splat(const Code& code, const Type& type, int rows) {
    return type.rows == rows ? code : callCode(names_.of(Type::of(type.base, rows)), {code});
}

std::vector<Code> ExprWriter::leadingScalars(const Expr& expr, const std::vector<Code>& codes,
                                             bool singly) {
    const bool stores = std::ranges::any_of(codes, &Code::stores);
    std::vector<Code> parts;
    int missing = static_cast<int>(expr.type.scalarCount());
    for (std::size_t i = 0; i < codes.size(); ++i) {
        const Type& type = expr.operands[i]->type;
        Code code = codes[i];
        code.startsLine = false;
        const bool isSplit = type.isMatrix() || (singly && type.isVector());
        // What is kept in a variable runs first, so all of them must be.
        if (stores && !code.isSettled && (singly || type.isMatrix())) code = kept(code);
        if (isSplit) code = repeatable(code);
        const std::size_t start = parts.size();
        for (int column = 0; column < type.columns && missing > 0; ++column) {
            const Code vector =
                type.isMatrix() ? partCode(code, "[" + std::to_string(column) + "]") : code;
            const int taken = std::min<int>(type.rows, missing);
            const int step = singly ? 1 : taken;
            for (int row = 0; row < taken; row += step) {
                const Code part =
                    step == type.rows
                        ? vector
                        : partCode(vector, "." + std::string("xyzw").substr(row, step));
                parts.push_back(converted(part, Type::of(type.base, step), expr.type.base));
            }
            missing -= taken;
        }
        parts[start].startsLine = codes[i].startsLine;
    }
    return parts;
}

Code ExprWriter::constructMatrix(const Expr& expr, const std::vector<Code>& codes) {
    const Type& type = expr.type;
    const Type& first = expr.operands[0]->type;
    const auto isColumn = [&](const Expr* each) { return each->type == type.indexed(); };
    if (first == type) return codes[0];
    if (std::ranges::all_of(expr.operands, isColumn)) return callCode(names_.of(type), codes);
    if (codes.size() > 1 || first.isVector())
        return callCode(names_.of(type), leadingScalars(expr, codes, true));

    // A number goes on the diagonal, and another matrix in the corner of the identity.
    const Code given =
        repeatable(first.isScalar() ? converted(codes[0], first, Base::Float) : codes[0]);
    std::vector<Code> columns;
    for (int column = 0; column < type.columns; ++column) {
        std::vector<Code> parts;
        const int rows =
            first.isMatrix() && column < first.columns ? std::min(first.rows, type.rows) : 0;
        if (rows > 0) parts.push_back(partCode(given, "[" + std::to_string(column) + "]"));
        if (rows > 0 && rows < first.rows)
            parts[0] = partCode(parts[0], std::string(".xyz").substr(0, 1 + rows));
        for (int row = rows; row < type.rows; ++row) {
            parts.push_back(row != column      ? constantCode("0.0")
                            : first.isScalar() ? given
                                               : constantCode("1.0"));
        }
        columns.push_back(rows == type.rows ? parts[0]
                                            : callCode(names_.of(type.indexed()), parts));
    }
    return callCode(names_.of(type), columns);
}

Code ExprWriter::construct(const Expr& expr) {
    const Type& type = expr.type;
    std::vector<Code> codes = operands(expr);
    if (type.isMatrix()) return constructMatrix(expr, codes);
    if (!type.isBasic()) {
        for (std::size_t i = 0; i < codes.size() && !type.isArray(); ++i) {
            const Type& member = expr.operands[i]->type;
            if (member.base == Base::Bool && inBuffers_.contains(type.structure))
                codes[i] = converted(codes[i], member, Base::Uint);
        }
        return callCode(names_.of(type), codes);
    }
    const Type& first = expr.operands[0]->type;
    if (codes.size() == 1 && first.isScalar())
        return splat(converted(codes[0], first, type.base), Type::of(type.base), type.rows);
    const std::vector<Code> parts = leadingScalars(expr, codes, false);
    return parts.size() == 1 ? parts[0] : callCode(names_.of(type), parts);
}

}  // namespace fragscope::wgsl
