// The ExprWriter's calls of built-ins, textures aside.

#include <algorithm>

#include "program/builtins.h"
#include "translate/expr_writer.h"

namespace fragscope::wgsl {
namespace {

/// Those that WGSL spells otherwise. `$0` is the first argument, and `$R` the result's type. `$U`
/// is a vector of u32 as long as the first argument.
constexpr std::pair<std::string_view, std::string_view> kSpellings[] = {
    {"bitCount", "$R(countOneBits($0))"},
    {"bitfieldExtract", "extractBits($0, u32($1), u32($2))"},
    {"bitfieldInsert", "insertBits($0, $1, u32($2), u32($3))"},
    {"bitfieldReverse", "reverseBits($0)"},
    {"dFdx", "dpdx($0)"},
    {"dFdy", "-dpdy($0)"},  // Its rows count from the top.
    {"faceforward", "faceForward($0, $1, $2)"},
    {"findLSB", "$R(firstTrailingBit($0))"},
    {"findMSB", "$R(firstLeadingBit($0))"},
    {"floatBitsToInt", "bitcast<$R>($0)"},
    {"floatBitsToUint", "bitcast<$R>($0)"},
    {"intBitsToFloat", "bitcast<$R>($0)"},
    {"inversesqrt", "inverseSqrt($0)"},
    // WebGPU may assume that no number is infinite or NaN, so these look at the bits.
    {"isinf", "((bitcast<$U>($0) & $U(0x7fffffff)) == $U(0x7f800000))"},
    {"isnan", "((bitcast<$U>($0) & $U(0x7fffffff)) > $U(0x7f800000))"},
    {"packHalf2x16", "pack2x16float($0)"},
    {"packSnorm2x16", "pack2x16snorm($0)"},
    {"packSnorm4x8", "pack4x8snorm($0)"},
    {"packUnorm2x16", "pack2x16unorm($0)"},
    {"packUnorm4x8", "pack4x8unorm($0)"},
    {"roundEven", "round($0)"},
    {"uintBitsToFloat", "bitcast<$R>($0)"},
    {"unpackHalf2x16", "unpack2x16float($0)"},
    {"unpackSnorm2x16", "unpack2x16snorm($0)"},
    {"unpackSnorm4x8", "unpack4x8snorm($0)"},
    {"unpackUnorm2x16", "unpack2x16unorm($0)"},
    {"unpackUnorm4x8", "unpack4x8unorm($0)"},
};

/// WGSL has these for vectors alone.
constexpr std::pair<std::string_view, std::string_view> kScalarSpellings[] = {
    {"faceforward", "faceForward(vec2f($0, 0.0), vec2f($1, 0.0), vec2f($2, 0.0)).x"},
    {"normalize", "normalize(vec2f($0, 0.0)).x"},
    {"reflect", "reflect(vec2f($0, 0.0), vec2f($1, 0.0)).x"},
    {"refract", "refract(vec2f($0, 0.0), vec2f($1, 0.0), $2).x"},
};

constexpr std::pair<std::string_view, Operator> kOperatorFunctions[] = {
    {"equal", Operator::Equal},
    {"greaterThan", Operator::Greater},
    {"greaterThanEqual", Operator::GreaterEqual},
    {"lessThan", Operator::Less},
    {"lessThanEqual", Operator::LessEqual},
    {"notEqual", Operator::NotEqual},
};

/// GLSL's take a scalar beside a vector, and WGSL's do not.
constexpr std::string_view kOfOneShape[] = {"clamp", "max", "min", "mod", "smoothstep", "step"};

template <typename Value, std::size_t kCount>
const Value* rowFor(const std::pair<std::string_view, Value> (&rows)[kCount],
                    std::string_view name) {
    const auto* row = std::ranges::find(rows, name, &std::pair<std::string_view, Value>::first);
    return row == std::end(rows) ? nullptr : &row->second;
}

/// Whether two arguments are constants, some components of which `test` holds for.
bool anyConstants(const Expr& call, std::size_t first, bool (*test)(double, double)) {
    const Base base = call.operands[first]->type.base;
    const std::vector<Word>& a = constantOf(*call.operands[first]);
    const std::vector<Word>& b = constantOf(*call.operands[first + 1]);
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
        if (test(numberOf(base, a[i]), numberOf(base, b[i]))) return true;
    }
    return false;
}

/// A matrix `m` without one column and one row, or its determinant.
std::string minorOf(int size, int column, int row) {
    std::string entries;
    for (int at = 0; at < size * size; ++at) {
        if (at / size == column || at % size == row) continue;
        entries += (entries.empty() ? "m[" : ", m[") + std::to_string(at / size) + "]." +
                   "xyzw"[at % size];
    }
    const std::string type = Type::of(Base::Float, size - 1, size - 1).name(Language::Wgsl);
    return size == 2 ? entries : "determinant(" + type + "(" + entries + "))";
}

}  // namespace

Code ExprWriter::filledIn(std::string_view pattern, const Expr& expr, std::vector<Code> codes) {
    Code code = callCode("", codes);
    code.text.clear();
    const int rows = expr.operands[0]->type.rows;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const char key = pattern[at] == '$' ? pattern[++at] : '\0';
        code.text += key == '\0'  ? std::string(1, pattern[at])
                     : key == 'R' ? names_.of(expr.type)
                     : key == 'U' ? names_.of(Type::of(Base::Uint, rows))
                                  : codes[key - '0'].text;
    }
    if (pattern[0] == '-') code.binding = Binding::Unary;
    return code;
}

Code ExprWriter::modulo(const Type& type, std::vector<Code> codes) {
    if (rename_) {
        const Code x = repeatable(codes[0]);
        const Code y = repeatable(codes[1]);
        const Code whole = callCode("floor", {binaryCode(Operator::Divide, x, y)});
        return binaryCode(Operator::Subtract, x, binaryCode(Operator::Multiply, y, whole));
    }
    const std::string t = names_.of(type);
    const std::string name =
        names_.own(type.isScalar() ? "modulo" : "modulo" + std::to_string(type.rows));
    needs_.helpers[name] =
        "// GLSL's mod: it has the sign of y, where % has that of x. A y of 0 leaves x alone.\n" +
        blockOf("fn " + name + "(x: " + t + ", y: " + t + ") -> " + t,
                {"return select(x - y * floor(x / y), x, y == " +
                 (type.isScalar() ? "0.0" : t + "()") + ");"});
    Code code = callCode(name, codes);
    code.isConst = false;
    return code;
}

Code ExprWriter::inverse(const Type& type, const Code& matrix) {
    const std::string t = names_.of(type);
    const std::string name = names_.own("inverse" + std::to_string(type.rows));
    std::string columns;
    for (int column = 0; column < type.rows; ++column) {
        columns += "\n    " + names_.of(type.indexed()) + "(";
        for (int row = 0; row < type.rows; ++row) {
            columns += (row == 0 ? "" : type.rows == 2 ? ", " : ",\n        ");
            // An entry of the inverse comes from the cofactor that mirrors it.
            columns +=
                ((column + row) % 2 == 0 ? "" : "-") +
                minorOf(type.rows, row, column);  // NOLINT(readability-suspicious-call-argument)
        }
        columns += ") / scale,";
    }
    needs_.helpers[name] =
        "// GLSL's inverse, by Cramer's rule.\n" +
        blockOf("fn " + name + "(m: " + t + ") -> " + t,
                {"let scale = determinant(m);", "return " + t + "(" + columns + "\n);"});
    Code code = callCode(name, {matrix});
    code.isConst = false;
    return code;
}

/// `modf` and `frexp` give a struct in WGSL, and the sums with a carry are written out.
Code ExprWriter::builtinWithOutput(const Expr& expr) {
    const std::string name(expr.overload->builtin().name);
    Code first = concreteCode(value(*expr.operands[0]), expr.type.base);
    if (expr.operands.size() == 2) {
        const Code parts = kept(callCode(name, {first}), "parts");
        store(place(*expr.operands[1], expr), partCode(parts, name == "modf" ? ".whole" : ".exp"));
        return partCode(parts, ".fract");
    }
    first = kept(first);
    const Code second = kept(value(*expr.operands[1]));
    const bool adds = name == "uaddCarry";
    Code result = binaryCode(adds ? Operator::Add : Operator::Subtract, first, second);
    const Code carries = adds ? binaryCode(Operator::Less, result, first)
                              : binaryCode(Operator::Less, first, second);
    store(place(*expr.operands[2], expr), callCode(names_.of(expr.type), {carries}));
    return result;
}

/// Those that are no call of one of WGSL's own.
std::optional<Code> ExprWriter::builtinOfOtherShape(const Expr& expr, std::vector<Code>& codes) {
    const std::string_view name = expr.overload->builtin().name;
    const Type& first = expr.operands[0]->type;
    if (const Operator* op = rowFor(kOperatorFunctions, name))
        return binaryCode(*op, codes[0], codes[1]);
    if (name == "not") return unaryCode("!", codes[0]);
    if (name == "dot" && first.isScalar())
        return binaryCode(Operator::Multiply, codes[0], codes[1]);
    if (name == "mod") return modulo(expr.type, codes);
    if (name == "inverse") return inverse(first, codes[0]);
    if (name == "matrixCompMult")
        return byColumn(Operator::Multiply, first, codes[0], first, codes[1]);
    if (name != "outerProduct") return std::nullopt;
    const Code column = codes[1].stores ? kept(codes[0]) : repeatable(codes[0]);
    const Code row = repeatable(codes[1]);
    std::vector<Code> columns(expr.type.columns);
    for (std::size_t i = 0; i < columns.size(); ++i)
        columns[i] =
            binaryCode(Operator::Multiply, column, partCode(row, std::string{'.', "xyzw"[i]}));
    return callCode(names_.of(expr.type), columns);
}

Code ExprWriter::builtin(const Expr& expr) {
    if ((expr.overload->traits & kReadsTexture) != 0) return textureCall(expr);
    if (!expr.writes.empty()) return builtinWithOutput(expr);
    std::string name(expr.overload->builtin().name);
    std::vector<Code> codes = operands(expr);
    const Type& first = expr.operands[0]->type;

    const bool hasNoRange =
        (name == "clamp" &&
         anyConstants(expr, 1, [](double low, double high) { return low > high; })) ||
        (name == "smoothstep" && anyConstants(expr, 0, [](double a, double b) { return a == b; }));
    const bool hasNoPower = name == "pow" && anyConstants(expr, 0, [](double x, double y) {
                                return x < 0 || (x == 0 && y <= 0);
                            });
    if (auto folded = avoidConstFault(expr, codes, hasNoRange || hasNoPower)) return *folded;
    if (hasNoRange && codes[1].isConst) codes[1] = kept(codes[1], "bound");

    const bool selects = name == "mix" && expr.operands[2]->type.base == Base::Bool;
    if (std::ranges::all_of(std::span(codes).first(selects ? 2 : codes.size()),
                            [](const Code& code) { return code.abstract.has_value(); })) {
        codes[0] = concreteCode(codes[0], first.base);
    }
    for (std::size_t i = 0; i < codes.size() && std::ranges::count(kOfOneShape, name) > 0; ++i)
        codes[i] = splat(codes[i], expr.operands[i]->type, expr.type.rows);
    if (std::optional<Code> other = builtinOfOtherShape(expr, codes)) return *other;

    if (selects) name = "select";
    if (name == "atan" && codes.size() == 2) name = "atan2";
    const std::string_view* pattern = first.isScalar() ? rowFor(kScalarSpellings, name) : nullptr;
    if (!pattern) pattern = rowFor(kSpellings, name);
    Code code = pattern ? filledIn(*pattern, expr, codes) : callCode(name, codes);
    if ((expr.overload->traits & kReadsQuad) != 0) code.isConst = false;
    return code;
}

}  // namespace fragscope::wgsl
