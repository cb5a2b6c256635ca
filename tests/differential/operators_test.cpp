#include <gtest/gtest.h>

#include "differential/batch.h"

namespace fragscope {
namespace {

constexpr std::size_t kOperatorsPerBatch = 24;
constexpr Type kBool = Type::of(Base::Bool);

std::string anyOfBase(Base base) {
    switch (base) {
        case Base::Float: return "grid";
        case Base::Int: return "ints";
        case Base::Uint: return "uints";
        default: return "bools";
    }
}

class Operators : public testing::Test {
protected:
    void TearDown() override {
        batch_.flush();
        RecordProperty("cases", count_);
    }

    std::string any(const Type& type, std::size_t slot = 0) {
        return batch_.operand(type, anyOfBase(type.base), slot);
    }

    void add(const Type& type, const std::string& expression, Tolerance tolerance = {},
             const std::string& setup = "") {
        batch_.add(type, expression, tolerance, setup);
        batch_.flush(kOperatorsPerBatch);
        ++count_;
    }

    /// Between two of a type, with a scalar on either side, and as an assignment.
    void addComponentwise(const Type& type, const std::string& op, const std::string& leftPool,
                          const std::string& rightPool, Tolerance tolerance = {}) {
        const Type scalar = Type::of(type.base);
        const auto left = [&](const Type& of) { return batch_.operand(of, leftPool, 0); };
        const auto right = [&](const Type& of) { return batch_.operand(of, rightPool, 1); };
        const bool product = op == "*" && type.isMatrix();
        if (!product) add(type, left(type) + " " + op + " " + right(type), tolerance);
        if (!type.isScalar()) add(type, left(scalar) + " " + op + " " + right(type), tolerance);
        if (!type.isScalar()) add(type, left(type) + " " + op + " " + right(scalar), tolerance);
        add(type, "v " + op + "= " + right(product ? scalar : type), tolerance,
            type.name() + " v = " + left(type) + "; ");
    }

    Batch batch_;
    int count_ = 0;
};

TEST_F(Operators, OnFloats) {
    for (const Type& type : typesOf(Base::Float, true)) {
        const std::string pool = type.isMatrix() ? "grid" : "finite";
        addComponentwise(type, "+", pool, pool);
        addComponentwise(type, "-", pool, pool);
        addComponentwise(type, "*", pool, "moderate");
        addComponentwise(type, "/", pool, "moderate", {0, 3e-7});  // GLSL allows 2.5 ULP.
    }
}

TEST_F(Operators, OnIntegers) {
    for (const Base base : {Base::Int, Base::Uint}) {
        const std::string all = anyOfBase(base);
        const bool isSigned = base == Base::Int;
        for (const Type& type : typesOf(base)) {
            for (const char* op : {"+", "-", "*", "&", "|", "^"}) {
                addComponentwise(type, op, all, all);
            }
            addComponentwise(type, "/", all, isSigned ? "intsNonZero" : "uintsPositive");
            addComponentwise(type, "%", isSigned ? "intsNatural" : all, all + "Positive");
            add(type, "~" + any(type));
            for (const Base by : {Base::Int, Base::Uint}) {
                for (const char* op : {" << ", " >> "}) {
                    for (const int rows : std::set<int>{1, type.rows}) {
                        add(type,
                            any(type) + op +
                                batch_.operand(Type::of(by, rows), anyOfBase(by) + "Shift", 1));
                    }
                }
            }
        }
    }
}

TEST_F(Operators, MatrixProducts) {
    for (const Type& left : typesOf(Base::Float, true)) {
        if (!left.isMatrix()) continue;
        const Type row = Type::of(Base::Float, left.columns);
        const Type column = Type::of(Base::Float, left.rows);
        add(column, any(left) + " * " + any(row, 1));
        add(row, any(column, 1) + " * " + any(left));
        for (int columns = 2; columns <= 4; ++columns) {
            const Type right = Type::of(Base::Float, left.columns, columns);
            add(Type::of(Base::Float, left.rows, columns), any(left) + " * " + any(right, 1));
        }
        const Type square = Type::of(Base::Float, left.columns, left.columns);
        add(left, "v *= " + any(square, 1), {}, left.name() + " v = " + any(left) + "; ");
        add(row, "v *= " + any(square, 1), {}, row.name() + " v = " + any(row) + "; ");
    }
}

TEST_F(Operators, SignsAndSteps) {
    for (const Base base : {Base::Float, Base::Int, Base::Uint}) {
        for (const Type& type : typesOf(base, true)) {
            add(type, "-" + any(type));
            add(type, "+" + any(type));
            for (const char* step : {"++v", "--v", "v++", "v--"}) {
                // The sum shows both the expression's value and the variable's.
                add(type, "given + given + v", {},
                    type.name() + " v = " + any(type) + ", given = " + step + "; ");
            }
        }
    }
}

TEST_F(Operators, ComparisonsAndChoices) {
    for (const Base base : {Base::Float, Base::Int, Base::Uint, Base::Bool}) {
        for (const Type& type : typesOf(base, true)) {
            const auto maybeSame = [&] {
                return "(" + any(kBool, 2) + " ? " + any(type) + " : " + any(type, 1) + ")";
            };
            add(type, maybeSame());
            add(type, "(" + any(type) + ", " + any(type, 1) + ")");
            add(kBool, any(type) + " == " + maybeSame());
            add(kBool, any(type) + " != " + maybeSame());
        }
        if (base == Base::Bool) continue;
        const std::string pool = base == Base::Float ? "extended" : anyOfBase(base);
        for (const char* op : {" < ", " <= ", " > ", " >= "}) {
            add(kBool, batch_.operand(Type::of(base), pool, 0) + op +
                           batch_.operand(Type::of(base), pool, 1));
        }
    }
    for (const char* op : {" && ", " || ", " ^^ "}) add(kBool, any(kBool) + op + any(kBool, 1));
    add(kBool, "!" + any(kBool));
}

TEST_F(Operators, Conversions) {
    for (const Base to : {Base::Float, Base::Int, Base::Uint, Base::Bool}) {
        for (const Base from : {Base::Float, Base::Int, Base::Uint, Base::Bool}) {
            std::string pool = anyOfBase(from);
            if (from == Base::Float && to == Base::Int) pool = "intLike";
            if (from == Base::Float && to == Base::Uint) pool = "uintLike";
            const Type result = Type::of(to, 4);
            add(result, result.name() + "(" + batch_.operand(Type::of(from, 4), pool, 0) + ")",
                {0, to == Base::Float ? 1.2e-7 : 0});
        }
    }
    for (const Type& to : typesOf(Base::Float, true)) {
        if (!to.isMatrix()) continue;
        add(to, to.name() + "(" + any(Type::of(Base::Float)) + ")");
        add(to, to.name() + "(" + any(Type::of(Base::Float, 2, 3)) + ")");
    }
}

}  // namespace
}  // namespace fragscope
