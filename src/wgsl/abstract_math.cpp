// The formulas are the WGSL specification's.

#include "wgsl/abstract_math.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <valarray>

#include "wgsl/value_maker.h"

namespace fragscope::wgsl {
namespace {

using Reals = std::valarray<double>;

template <typename Kind>
bool comparesAs(Operator op, Kind a, Kind b) {
    switch (op) {
        case Operator::Less: return a < b;
        case Operator::LessEqual: return a <= b;
        case Operator::Greater: return a > b;
        case Operator::GreaterEqual: return a >= b;
        case Operator::Equal: return a == b;
        default: return a != b;
    }
}

Numeric realOperation(Operator op, double a, double b) {
    switch (op) {
        case Operator::Add: return {a + b};
        case Operator::Subtract: return {a - b};
        case Operator::Multiply: return {a * b};
        case Operator::Divide: return {a / b};
        case Operator::Modulo: return {a - b * std::trunc(a / b)};
        default: return {.whole = comparesAs(op, a, b)};
    }
}

/// Says whether it overflowed.
bool wholeOperation(Operator op, std::int64_t a, std::int64_t b, std::int64_t& result) {
    switch (op) {
        case Operator::Add: return __builtin_add_overflow(a, b, &result);
        case Operator::Subtract: return __builtin_sub_overflow(a, b, &result);
        case Operator::Multiply: return __builtin_mul_overflow(a, b, &result);
        case Operator::Divide:
        case Operator::Modulo:
            if (a == INT64_MIN && b == -1) return true;
            result = op == Operator::Divide ? a / b : a % b;
            return false;
        case Operator::ShiftLeft:
            result = b < 64 ? a << b : 0;
            return result >> std::min<std::int64_t>(b, 63) != a;
        case Operator::ShiftRight: result = a >> std::min<std::int64_t>(b, 63); return false;
        case Operator::BitAnd: result = a & b; return false;
        case Operator::BitOr: result = a | b; return false;
        case Operator::BitXor: result = a ^ b; return false;
        default: result = comparesAs(op, a, b); return false;
    }
}

/// A vector counts as a row on the left, and as a column on the right.
Numerics abstractProduct(const Numerics& left, const Numerics& right, std::size_t shared) {
    const std::size_t rows = left.size() / shared;
    Numerics product(rows * (right.size() / shared));
    for (std::size_t at = 0; at < product.size(); ++at) {
        for (std::size_t k = 0; k < shared; ++k)
            product[at].real +=
                left[k * rows + at % rows].real * right[at / rows * shared + k].real;
    }
    return product;
}

double smoothstepOfReals(double edge0, double edge1, double x) {
    const double t = std::clamp((x - edge0) / (edge1 - edge0), 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

struct RealFunction {
    std::string_view name;
    double (*of)(double a, double b, double c);
};

// clang-format off
#define FRAGSCOPE_REAL(name, result) \
    {name, [](double a, [[maybe_unused]] double b, [[maybe_unused]] double c) -> double { return result; }}
// clang-format on
/// Those that work on each component alone.
constexpr RealFunction kRealFunctions[] = {
    FRAGSCOPE_REAL("abs", std::abs(a)),
    FRAGSCOPE_REAL("acos", std::acos(a)),
    FRAGSCOPE_REAL("acosh", std::acosh(a)),
    FRAGSCOPE_REAL("asin", std::asin(a)),
    FRAGSCOPE_REAL("asinh", std::asinh(a)),
    FRAGSCOPE_REAL("atan", std::atan(a)),
    FRAGSCOPE_REAL("atan2", std::atan2(a, b)),
    FRAGSCOPE_REAL("atanh", std::atanh(a)),
    FRAGSCOPE_REAL("ceil", std::ceil(a)),
    FRAGSCOPE_REAL("clamp", std::min(std::max(a, b), c)),
    FRAGSCOPE_REAL("cos", std::cos(a)),
    FRAGSCOPE_REAL("cosh", std::cosh(a)),
    FRAGSCOPE_REAL("degrees", (180 / std::numbers::pi) * a),
    FRAGSCOPE_REAL("exp", std::exp(a)),
    FRAGSCOPE_REAL("exp2", std::exp2(a)),
    FRAGSCOPE_REAL("floor", std::floor(a)),
    FRAGSCOPE_REAL("fma", (a * b) + c),
    FRAGSCOPE_REAL("fract", a - std::floor(a)),
    FRAGSCOPE_REAL("inverseSqrt", 1 / std::sqrt(a)),
    FRAGSCOPE_REAL("ldexp", std::ldexp(a, static_cast<int>(std::clamp(b, -4096.0, 4096.0)))),
    FRAGSCOPE_REAL("log", std::log(a)),
    FRAGSCOPE_REAL("log2", std::log2(a)),
    FRAGSCOPE_REAL("max", std::max(a, b)),
    FRAGSCOPE_REAL("min", std::min(a, b)),
    FRAGSCOPE_REAL("mix", (a * (1 - c)) + (b * c)),
    FRAGSCOPE_REAL("pow", std::pow(a, b)),
    FRAGSCOPE_REAL("radians", (std::numbers::pi / 180) * a),
    FRAGSCOPE_REAL("round", std::nearbyint(a)),
    FRAGSCOPE_REAL("saturate", std::clamp(a, 0.0, 1.0)),
    FRAGSCOPE_REAL("select", c != 0 ? b : a),
    FRAGSCOPE_REAL("sign", (a > 0) - (a < 0)),
    FRAGSCOPE_REAL("sin", std::sin(a)),
    FRAGSCOPE_REAL("sinh", std::sinh(a)),
    FRAGSCOPE_REAL("smoothstep", smoothstepOfReals(a, b, c)),
    FRAGSCOPE_REAL("sqrt", std::sqrt(a)),
    FRAGSCOPE_REAL("step", a <= b),
    FRAGSCOPE_REAL("tan", std::tan(a)),
    FRAGSCOPE_REAL("tanh", std::tanh(a)),
    FRAGSCOPE_REAL("trunc", std::trunc(a)),
};
#undef FRAGSCOPE_REAL

double dotOfReals(const Reals& a, const Reals& b) {
    double sum = 0;
    for (std::size_t at = 0; at < a.size(); ++at) sum += a[at] * b[at];
    return sum;
}

double lengthOfReals(const Reals& v) {
    return v.size() == 1 ? std::abs(v[0]) : std::sqrt(dotOfReals(v, v));
}

double determinantOfReals(const Reals& matrix, std::size_t size) {
    if (size == 1) return matrix[0];
    double sum = 0;
    for (std::size_t row = 0; row < size; ++row) {
        Reals rest((size - 1) * (size - 1));
        for (std::size_t at = size, next = 0; at < matrix.size(); ++at) {
            if (at % size != row) rest[next++] = matrix[at];
        }
        sum += (row % 2 == 0 ? 1 : -1) * matrix[row] * determinantOfReals(rest, size - 1);
    }
    return sum;
}

struct RealArguments {
    Reals a;
    Reals b;
    Reals c;
    std::size_t rows = 1;  // Of `a`.
};

Reals refractedReals(const RealArguments& given) {
    const double ratio = given.c[0];
    const double cosine = dotOfReals(given.b, given.a);
    const double k = 1 - ratio * ratio * (1 - cosine * cosine);
    if (k < 0) return Reals(given.rows);
    return ratio * given.a - (ratio * cosine + std::sqrt(k)) * given.b;
}

Reals transposedReals(const RealArguments& given) {
    const std::size_t columns = given.a.size() / given.rows;
    Reals turned(given.a.size());
    for (std::size_t at = 0; at < turned.size(); ++at)
        turned[at] = given.a[at % columns * given.rows + at / columns];
    return turned;
}

struct RealVectorFunction {
    std::string_view name;
    Reals (*of)(const RealArguments&);
};

constexpr RealVectorFunction kRealVectorFunctions[] = {
    {"cross",
     [](const RealArguments& x) -> Reals {
         return x.a.cshift(1) * x.b.cshift(2) - x.b.cshift(1) * x.a.cshift(2);
     }},
    {"determinant", [](const RealArguments& x) { return Reals{determinantOfReals(x.a, x.rows)}; }},
    {"distance", [](const RealArguments& x) { return Reals{lengthOfReals(x.a - x.b)}; }},
    {"dot", [](const RealArguments& x) { return Reals{dotOfReals(x.a, x.b)}; }},
    {"faceForward",
     [](const RealArguments& x) -> Reals { return x.a * (dotOfReals(x.b, x.c) < 0 ? 1.0 : -1.0); }},
    {"length", [](const RealArguments& x) { return Reals{lengthOfReals(x.a)}; }},
    {"normalize", [](const RealArguments& x) -> Reals { return x.a / lengthOfReals(x.a); }},
    {"reflect",
     [](const RealArguments& x) -> Reals { return x.a - 2 * dotOfReals(x.b, x.a) * x.b; }},
    {"refract", refractedReals},
    {"transpose", transposedReals},
};

template <typename Row, std::size_t count>
const Row* functionIn(const Row (&rows)[count], std::string_view name) {
    const Row* found = std::ranges::find(rows, name, &Row::name);
    return found == std::end(rows) ? nullptr : found;
}

Reals realsOf(const Value& value) {
    const Numerics numbers = ValueMaker::numbersOf(value);
    Reals reals(numbers.size());
    for (std::size_t at = 0; at < numbers.size(); ++at)
        reals[at] =
            isFloat(value.type.number) ? numbers[at].real : static_cast<double>(numbers[at].whole);
    return reals;
}

/// One that a function does not take stands in as a copy of its last.
const Value& argumentAt(std::span<const Value> arguments, std::size_t index) {
    return arguments[std::min(index, arguments.size() - 1)];
}

Numerics callOnReals(std::string_view function, std::span<const Value> arguments) {
    const RealArguments given{realsOf(arguments[0]), realsOf(argumentAt(arguments, 1)),
                              realsOf(argumentAt(arguments, 2)), arguments[0].type.rows};
    Numerics result;
    if (const RealFunction* each = functionIn(kRealFunctions, function)) {
        for (std::size_t at = 0; at < given.rows; ++at)
            result.push_back({each->of(given.a[at], given.b[at], given.c[at % given.c.size()])});
    } else {
        for (const double x : functionIn(kRealVectorFunctions, function)->of(given))
            result.push_back({x});
    }
    return result;
}

std::int64_t callOnWhole(std::string_view function, std::int64_t a, std::int64_t b,
                         std::int64_t c) {
    if (function == "abs") return a < 0 && a != INT64_MIN ? -a : a;
    if (function == "sign") return (a > 0) - (a < 0);
    if (function == "min") return std::min(a, b);
    if (function == "max") return std::max(a, b);
    if (function == "clamp") return std::min(std::max(a, b), c);
    return c != 0 ? b : a;
}

std::optional<Numerics> dotOfWholes(const Value& left, const Value& right) {
    const std::optional<Numerics> products = abstractBinary(Operator::Multiply, left, right);
    if (!products) return std::nullopt;
    Numeric sum;
    for (const Numeric& product : *products) {
        if (wholeOperation(Operator::Add, sum.whole, product.whole, sum.whole)) return std::nullopt;
    }
    return Numerics{sum};
}

}  // namespace

std::optional<Numerics> abstractBinary(Operator op, const Value& left, const Value& right) {
    const Numerics first = ValueMaker::numbersOf(left);
    const Numerics second = ValueMaker::numbersOf(right);
    const bool hasMatrix = left.type.form == Form::Matrix || right.type.form == Form::Matrix;
    if (op == Operator::Multiply && hasMatrix && first.size() > 1 && second.size() > 1)
        return abstractProduct(first, second, right.type.rows);

    Numerics result(std::max(first.size(), second.size()));
    for (std::size_t at = 0; at < result.size(); ++at) {
        const Numeric& a = componentAt(first, at);
        const Numeric& b = componentAt(second, at);
        if (isFloat(left.type.number)) {
            result[at] = realOperation(op, a.real, b.real);
        } else if (wholeOperation(op, a.whole, b.whole, result[at].whole)) {
            return std::nullopt;
        }
    }
    return result;
}

bool takesAbstractNumbers(std::string_view function) {
    return functionIn(kRealFunctions, function) || functionIn(kRealVectorFunctions, function);
}

std::optional<Numerics> abstractCall(std::string_view function, std::span<const Value> arguments) {
    if (isFloat(arguments[0].type.number)) return callOnReals(function, arguments);
    if (function == "dot") return dotOfWholes(arguments[0], arguments[1]);
    Numerics result = ValueMaker::numbersOf(arguments[0]);
    const Numerics second = ValueMaker::numbersOf(argumentAt(arguments, 1));
    const Numerics third = ValueMaker::numbersOf(argumentAt(arguments, 2));
    for (std::size_t at = 0; at < result.size(); ++at) {
        result[at].whole =
            callOnWhole(function, result[at].whole, second[at].whole, componentAt(third, at).whole);
    }
    return result;
}

}  // namespace fragscope::wgsl
