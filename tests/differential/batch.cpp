#include "differential/batch.h"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>

#include "differential/thorough.h"
#include "driver/driver.h"
#include "eval/evaluator.h"

namespace fragscope {
namespace {

/// A prime, so that every stride through a pool meets all of it.
constexpr int kPoolSize = 61;
constexpr int kBatchWidth = 62;
constexpr int kRowsPerCase = 4;
constexpr double kInfinity = HUGE_VAL;

enum class Scatter : std::uint8_t {
    Even,
    Sixteenths,  // Sums and products of these are exact, so nothing hangs on how they are grouped.
    Magnitudes,  // `low` and `high` are powers of two.
    SignedMagnitudes,
};

struct Pool {
    Base base;
    Scatter scatter;
    double low;
    double high;
    std::vector<double> edges;
};

const std::map<std::string, Pool>& allPools() {
    using enum Scatter;
    constexpr Base kFloat = Base::Float;
    static const std::map<std::string, Pool> pools{
        {"grid", {kFloat, Sixteenths, -4, 4, {0, -0.0, 1, -1, 0.5, -0.5, 2, 2, 0, 1}}},
        {"gridAbove", {kFloat, Sixteenths, 4.1, 9, {}}},
        {"gridPositive", {kFloat, Sixteenths, 0.1, 4, {1, 0.5, 2}}},
        {"divisor", {kFloat, Even, 1, 1, {-4, -2, -1, -0.5, -0.25, 0.125, 0.25, 0.5, 2, 4, 8}}},
        {"finite",
         {kFloat, SignedMagnitudes, -6, 12, {0,          -0.0,       1,         -1,         0.5,
                                             -0.5,       1.5,        -1.5,      2.5,        -2.5,
                                             0.49999997, 0.99999994, 8388607.5, -8388607.5, 8388609,
                                             16777216,   3e9,        -3e9,      1e30,       -1e30,
                                             1e-30}}},
        {"extended",
         {kFloat,
          SignedMagnitudes,
          -100,
          100,
          {0, -0.0, 0, 1, 1, -1, kInfinity, -kInfinity, 3.4028234e38, -3.4028234e38,
           1.1754944e-38}}},
        {"noHalves", {kFloat, SignedMagnitudes, -6, 12, {0, 1, -1, 0.75, 8388609, 1e30, -1e30}}},
        {"moderate", {kFloat, SignedMagnitudes, -20, 20, {1, -1, 3, 0.1}}},
        {"positive", {kFloat, Magnitudes, -60, 60, {1, 2, 0.5, 1e-37, 1e37, 1.0000001, 10}}},
        {"nonNegative", {kFloat, Magnitudes, -60, 60, {0, 1, 4, 1e-37, 1e37}}},
        {"base", {kFloat, Magnitudes, -8, 8, {1, 2, 10, 0.5}}},
        {"unit", {kFloat, Even, -1, 1, {-1, 0, 1, 0.5, -0.5, 1e-6, 0.9999}}},
        {"openUnit", {kFloat, Even, -0.99, 0.99, {0, 1e-6, 0.5}}},
        {"overOne", {kFloat, Magnitudes, 0.01, 12, {1, 2}}},
        {"angle", {kFloat, Even, -100, 100, {0, 3.14159265, -3.14159265, 1.57079633, 1e-10}}},
        {"exponent", {kFloat, Even, -80, 80, {0, 1, -1, 1e-8, 0.5}}},
        {"small", {kFloat, Even, -8, 8, {0, 1, -1, 1e-5}}},
        {"halfFloats", {kFloat, Sixteenths, -100, 100, {0, 65504, -65504, 6.103515625e-5}}},
        {"intLike", {kFloat, SignedMagnitudes, -3, 30, {0, -0.0, 0.99, -0.99, -2147483648.0}}},
        {"uintLike", {kFloat, Magnitudes, -3, 31.9, {0, 0.99, 2147483648.0, 4294967040.0}}},
        {"ints",
         {Base::Int, SignedMagnitudes, 0, 31, {0, 0, 1, -1, 2, 2, INT32_MAX, INT32_MIN, 16777217}}},
        {"intsNatural", {Base::Int, Magnitudes, 0, 31, {0, 1, INT32_MAX}}},
        {"intsPositive", {Base::Int, Magnitudes, 0, 16, {1, 2, INT32_MAX}}},
        {"intsNonZero", {Base::Int, SignedMagnitudes, 1, 16, {1, INT32_MAX, INT32_MIN}}},
        {"intsLow", {Base::Int, Even, -1000, 5, {5, INT32_MIN}}},
        {"intsHigh", {Base::Int, Even, 5, 1000, {5, INT32_MAX}}},
        {"intsShift", {Base::Int, Even, 0, 31, {0, 31}}},
        {"uints", {Base::Uint, Magnitudes, 0, 32, {0, 0, 1, 1, UINT32_MAX, 2147483648.0, 65535}}},
        {"uintsPositive", {Base::Uint, Magnitudes, 0, 20, {1, UINT32_MAX, 2147483648.0}}},
        {"uintsLow", {Base::Uint, Even, 0, 500, {0, 500}}},
        {"uintsHigh", {Base::Uint, Magnitudes, 9, 32, {500, UINT32_MAX}}},
        {"uintsShift", {Base::Uint, Even, 0, 31, {0, 31}}},
        // The bits of normal floats, and of pairs of normal half floats.
        {"intsFloats", {Base::Int, Even, 0x00800000, 0x7F7FFFFF, {0, INT32_MIN, 0x7F800000}}},
        {"uintsFloats", {Base::Uint, Even, 0x80800000, 0xFF7FFFFF, {0, 0x3F800000}}},
        {"uintsHalves", {Base::Uint, Even, 0x3C000400, 0x3C007BFF, {0, 0xFBFF7BFF, 0x8400C000}}},
        {"bools", {Base::Bool, Even, 0, 1, {}}},
    };
    return pools;
}

std::vector<double> numbersOf(const Pool& pool) {
    std::mt19937 random(7);
    std::vector<double> numbers = pool.edges;
    while (numbers.size() < kPoolSize) {
        double number =
            pool.low + (pool.high - pool.low) * static_cast<double>(random()) / std::mt19937::max();
        if (pool.scatter == Scatter::Sixteenths) number = std::round(number * 16) / 16;
        if (pool.scatter >= Scatter::Magnitudes) number = std::exp2(number);
        if (pool.scatter == Scatter::SignedMagnitudes && random() % 2 == 0) number = -number;
        numbers.push_back(pool.base == Base::Float
                              ? number
                              : numberOf(pool.base, wordFromNumber(pool.base, std::round(number))));
    }
    return numbers;
}

/// Statements that show `r` in `color`. A matrix shows a column in each row, and an integer half of
/// its bits, since a float cannot hold them all.
std::string showing(const Type& type) {
    // llvmpipe compiles a choice of columns many times faster than `r[row]`.
    std::string value = type.isMatrix() ? "r[0]" : "r";
    for (int column = 1; column < type.columns; ++column) {
        const std::string index = std::to_string(column);
        value = "row == " + index + " ? r[" + index + "] : " + value;
    }
    if (type.base == Base::Int || type.base == Base::Uint) {
        value = Type::of(Base::Uint, type.rows).name() + "(r) >> (16 * (row & 1)) & 0xFFFFu";
    }
    for (int i = type.rows; i < 4; ++i) value += ", 0";
    return "color = vec4(" + value + ");";
}

}  // namespace

std::string Batch::operand(const Type& type, const std::string& pool, std::size_t slot) {
    pools_.insert(pool);
    const Type whole = Type::of(allPools().at(pool).base, 4, type.isMatrix() ? 4 : 1);
    const std::string name = pool + std::to_string(slot) + (type.isMatrix() ? "m" : "");
    std::string list;
    for (std::size_t i = 0; i < whole.scalarCount(); ++i) {
        // Rows come in pairs with the same operands, for the two halves of an integer.
        const std::size_t n = 16 * slot + i;
        list += (i > 0 ? ", " : "") + pool + "[(x * " + std::to_string(1 + n * 7 % 60) +
                " + (row >> 1) * " + std::to_string(n * n % kPoolSize) + " + " +
                std::to_string(i * 5) + ") % " + std::to_string(kPoolSize) + "]";
    }
    loads_.insert(whole.name() + " " + name + " = " + whole.name() + "(" + list + ");\n");
    return type.name() + "(" + name + ")";
}

void Batch::add(const Type& type, const std::string& expression, Tolerance tolerance,
                const std::string& setup) {
    cases_.push_back(
        {setup + type.name() + " r = " + expression + "; " + showing(type), tolerance});
}

Subject Batch::subject(const std::string& declarations) const {
    std::string text = kTestHeader + declarations;
    for (const std::string& pool : pools_) {
        text += "uniform " + Type::of(allPools().at(pool).base).name() + " " + pool + "[" +
                std::to_string(kPoolSize) + "];\n";
    }
    text += "void main() {\nint x = int(gl_FragCoord.x), row = int(gl_FragCoord.y) & 3;\n";
    text += "int which = int(gl_FragCoord.y) >> 2;\ncolor = vec4(-7.0);\n";
    for (const std::string& load : loads_) text += load;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
        text += "if (which == " + std::to_string(i) + ") { " + cases_[i].code + " }\n";
    }
    Subject subject =
        Subject::ofText(text + "}\n", kBatchWidth, kRowsPerCase * static_cast<int>(size()));
    for (const std::string& pool : pools_) subject.set(pool, numbersOf(allPools().at(pool)));
    return subject;
}

void Batch::expectAgreement(const Subject& subject) const {
    Evaluator evaluator(subject.shader);
    const Raster cpu = evaluator.render(subject.inputs);
    const Raster original = drawOriginal(*subject.shader, subject.inputs);
    const Raster printed = thorough() ? drawInstrumented(subject.shader, subject.inputs) : Raster();
    for (std::size_t i = 0; i < cases_.size(); ++i) {
        const auto& [code, tolerance] = cases_[i];
        const Rect rows{0, kRowsPerCase * static_cast<int>(i), kBatchWidth, kRowsPerCase};
        EXPECT_EQ(compareRasters(cpu, original, tolerance, rows).first, "") << code;
        if (thorough()) {
            EXPECT_EQ(compareRasters(cpu, printed, tolerance, rows).first, "")
                << "printed: " << code;
        }

        const Pixel pixel{static_cast<int>(i * 13 % kBatchWidth), rows.y + static_cast<int>(i % 4)};
        Raster probed({pixel.x, pixel.y, 1, 1});
        probed.values[0] = evaluator.probe(subject.inputs, pixel).color;
        EXPECT_EQ(compareRasters(cpu, probed, {}).first, "") << "probed: " << code;
    }
}

void Batch::flush(std::size_t atLeast) {
    if (size() < atLeast) return;
    expectAgreement(subject());
    *this = {};
}

std::vector<const Overload*> modernOverloads() {
    std::vector<const Overload*> overloads;
    for (const Builtin& builtin : allBuiltins()) {
        for (const Overload& overload : overloadsOf(builtin.name)) {
            if ((overload.traits & kEs300) != 0) overloads.push_back(&overload);
        }
    }
    return overloads;
}

bool takesSampler(const Overload& overload) {
    return overload.parameters[0].type.base == Base::Sampler;
}

std::vector<Type> typesOf(Base base, bool matrices) {
    std::vector<Type> types;
    for (int columns = 1; columns <= (matrices && base == Base::Float ? 4 : 1); ++columns) {
        for (int rows = columns > 1 ? 2 : 1; rows <= 4; ++rows) {
            types.push_back(Type::of(base, rows, columns));
        }
    }
    return types;
}

}  // namespace fragscope
