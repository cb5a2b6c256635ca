// Built-ins on whole vectors and matrices. The formulas are the GLSL ES 3.00 specification's.

#include "program/expansion.h"

namespace fragscope {
namespace {

Scalar lengthWithin(const Expansion& e, const Scalars& vector) {
    if (!squaresInHalves(e.call)) return lengthOf(vector);
    return apply(Op::Sqrt, e.intermediate(dotProduct(vector, vector)));
}

void expandDistance(Expansion& e) {
    Scalars between = expandBinary(Operator::Subtract, e.typeOf(0), e[0], e.typeOf(1), e[1]);
    for (Scalar& x : between) x = e.intermediate(x);
    e.result = {lengthWithin(e, between)};
}

void expandNormalize(Expansion& e) {
    const Scalar length = lengthWithin(e, e[0]);
    for (const Scalar x : e[0]) e.result.push_back(x / length);
}

void expandCross(Expansion& e) {
    for (std::size_t at = 0; at < 3; ++at) {
        const std::size_t next = (at + 1) % 3;
        const std::size_t last = (at + 2) % 3;
        e.result.push_back(e[0][next] * e[1][last] - e[1][next] * e[0][last]);
    }
}

void expandRefract(Expansion& e) {
    const Scalar ratio = e[2][0];
    const Scalar cosine = dotProduct(e[1], e[0]);
    const Scalar k = 1 - ratio * ratio * (1 - cosine * cosine);
    const Scalar along = ratio * cosine + apply(Op::Sqrt, k);
    for (std::size_t at = 0; at < e[0].size(); ++at) {
        e.result.push_back(select(k < 0, 0, ratio * e[0][at] - along * e[1][at]));
    }
}

Scalar determinantOf(const Scalars& matrix, std::size_t size);

Scalar cofactorOf(const Scalars& matrix, std::size_t size, std::size_t column, std::size_t row) {
    Scalars rest;
    for (std::size_t at = 0; at < matrix.size(); ++at) {
        if (at / size != column && at % size != row) rest.push_back(matrix[at]);
    }
    const Scalar minor = determinantOf(rest, size - 1);
    return (column + row) % 2 == 0 ? minor : -minor;
}

Scalar determinantOf(const Scalars& matrix, std::size_t size) {
    if (size == 1) return matrix[0];
    Scalars cofactors;
    for (std::size_t row = 0; row < size; ++row)
        cofactors.push_back(cofactorOf(matrix, size, 0, row));
    return dotProduct(cofactors, matrix);
}

void expandInverse(Expansion& e) {
    const std::size_t size = e.typeOf(0).rows;
    const Scalar determinant = determinantOf(e[0], size);
    for (std::size_t at = 0; at < e[0].size(); ++at) {
        e.result.push_back(cofactorOf(e[0], size, at % size, at / size) / determinant);
    }
}

void packPair(Expansion& e, Scalar (*pack)(Scalar)) {
    const auto half = [&](std::size_t at) { return pack(e[0][at]).as(Base::Int) & 0xFFFF; };
    e.result = {half(0) | (half(1) << 16)};
}

/// `base` says whether the halves are signed.
void unpackPair(Expansion& e, Base base, Scalar (*unpack)(Scalar)) {
    const Scalar bits = e[0][0].as(base);
    e.result = {unpack((bits << 16) >> 16), unpack(bits >> 16)};
}

Scalar nearestInt(Scalar x) { return apply(Op::FloatToInt, apply(Op::RoundEven, x)); }

using Picked = std::vector<std::uint32_t>;

Picked otherTwoAxes(const Expr& /*call*/, std::size_t /*operand*/, std::uint32_t scalar) {
    return {(scalar + 1) % 3, (scalar + 2) % 3};
}

Picked rowThenColumn(const Expr& call, std::size_t operand, std::uint32_t scalar) {
    return {operand == 0 ? scalar % call.type.rows : scalar / call.type.rows};
}

Picked mirroredEntry(const Expr& call, std::size_t /*operand*/, std::uint32_t scalar) {
    return {scalar % call.type.rows * call.type.columns + scalar / call.type.rows};
}

constexpr HazardRule kZeroNormalize{
    .name = "zero-normalize",
    .title = "normalize of a zero vector",
    .when = [](Expansion& e) { e.result = {equal(lengthOf(e[0]), 0)}; },
};

constexpr std::string_view kOfOrdered =
    "bvecN(vecN x, vecN y); bvecN(ivecN x, ivecN y); 300 bvecN(uvecN x, uvecN y)";
constexpr std::string_view kOfComparable =
    "bvecN(vecN x, vecN y); bvecN(ivecN x, ivecN y); 300 bvecN(uvecN x, uvecN y); bvecN(bvecN x, "
    "bvecN y)";

constexpr Builtin kVectorBuiltins[] = {
    {"length", "float(genType v)", "How long a vector is.",
     [](Expansion& e) { e.result = {lengthWithin(e, e[0])}; }, kAnyVersion,
     Behavior{.takesGeometry = true,
              .inHalves = "return sqrt(fs_half(dot(v, v)));",
              .sketch = Sketch::Span}},
    {"distance", "float(genType a, genType b)", "How far apart two points are.", expandDistance,
     kAnyVersion,
     Behavior{.takesGeometry = true,
              .inHalves = "a = fs_half(a - b); return sqrt(fs_half(dot(a, a)));",
              .sketch = Sketch::Span}},
    {"dot", "float(genType a, genType b)",
     "The sum of the components' products: how far a goes along b, times b's length.",
     [](Expansion& e) { e.result = {dotProduct(e[0], e[1])}; }, kAnyVersion,
     Behavior{.takesGeometry = true, .sketch = Sketch::Shadow}},
    {"cross", "vec3(vec3 a, vec3 b)", "A vector at right angles to both.", expandCross, kAnyVersion,
     Behavior{.picks = otherTwoAxes, .takesGeometry = true, .givesGeometry = true}},
    {"normalize", "genType(genType v)",
     "The same direction with length 1. Undefined for a zero vector.", expandNormalize, kAnyVersion,
     Behavior{.flow = Flow::Whole,
              .takesGeometry = true,
              .givesGeometry = true,
              .inHalves = "return v / sqrt(fs_half(dot(v, v)));",
              .hazard = kZeroNormalize,
              .sketch = Sketch::Direction}},
    {"faceforward", "genType(genType v, genType incident, genType normal)",
     "v if the incident ray runs against the normal, and -v otherwise.",
     [](Expansion& e) {
         const Scalar faces = dotProduct(e[2], e[1]) < 0;
         for (const Scalar x : e[0]) e.result.push_back(select(faces, x, -x));
     },
     kAnyVersion, Behavior{.flow = Flow::Whole}},
    {"reflect", "genType(genType incident, genType normal)",
     "A ray's direction after it bounces off a surface with this unit normal.",
     [](Expansion& e) {
         const Scalar twice = 2 * dotProduct(e[1], e[0]);
         for (std::size_t at = 0; at < e[0].size(); ++at)
             e.result.push_back(e[0][at] - twice * e[1][at]);
     },
     kAnyVersion,
     Behavior{.flow = Flow::Whole,
              .takesGeometry = true,
              .givesGeometry = true,
              .sketch = Sketch::Bounce}},
    {"refract", "genType(genType incident, genType normal, float ratio)",
     "A unit ray's direction after it bends into a surface; zero if it is all reflected.",
     expandRefract, kAnyVersion, Behavior{.flow = Flow::Whole, .takesGeometry = true}},

    {"matrixCompMult", "matN(matN x, matN y); 300 matNxM(matNxM x, matNxM y)",
     "Multiplies two matrices entry by entry.",
     [](Expansion& e) { e.map([](Scalar x, Scalar y) { return x * y; }); }},
    {"outerProduct", "matNxM(vecM column, vecN row)", "The matrix that is a column times a row.",
     [](Expansion& e) {
         for (const Scalar factor : e[1]) {
             for (const Scalar x : e[0]) e.result.push_back(x * factor);
         }
     },
     kEs300, Behavior{.picks = rowThenColumn}},
    {"transpose", "matMxN(matNxM m)", "Swaps a matrix's rows and columns.",
     [](Expansion& e) {
         const Type& type = e.typeOf(0);
         for (std::size_t at = 0; at < e[0].size(); ++at) {
             e.result.push_back(e[0][at % type.columns * type.rows + at / type.columns]);
         }
     },
     kEs300, Behavior{.picks = mirroredEntry}},
    {"determinant", "float(matN m)", "By how much a matrix scales areas or volumes.",
     [](Expansion& e) { e.result = {determinantOf(e[0], e.typeOf(0).rows)}; }, kEs300},
    {"inverse", "matN(matN m)", "The matrix that undoes m. Undefined if its determinant is zero.",
     expandInverse, kEs300, Behavior{.flow = Flow::Whole}},

    {"lessThan", kOfOrdered, "x < y, for each component.",
     [](Expansion& e) { e.map([](Scalar x, Scalar y) { return x < y; }); }},
    {"lessThanEqual", kOfOrdered, "x <= y, for each component.",
     [](Expansion& e) { e.map([](Scalar x, Scalar y) { return x <= y; }); }},
    {"greaterThan", kOfOrdered, "x > y, for each component.",
     [](Expansion& e) { e.map([](Scalar x, Scalar y) { return x > y; }); }},
    {"greaterThanEqual", kOfOrdered, "x >= y, for each component.",
     [](Expansion& e) { e.map([](Scalar x, Scalar y) { return x >= y; }); }},
    {"equal", kOfComparable, "x == y, for each component.",
     [](Expansion& e) { e.map([](Scalar x, Scalar y) { return equal(x, y); }); }},
    {"notEqual", kOfComparable, "x != y, for each component.",
     [](Expansion& e) { e.map([](Scalar x, Scalar y) { return ~equal(x, y); }); }},
    {"any", "bool(bvecN x)", "Whether any component is true.",
     [](Expansion& e) { e.result = {anyOf(e[0])}; }},
    {"all", "bool(bvecN x)", "Whether every component is true.",
     [](Expansion& e) { e.result = {allOf(e[0])}; }},
    {"not", "bvecN(bvecN x)", "!x, for each component.",
     [](Expansion& e) { e.map([](Scalar x) { return ~x; }); }},

    {"packSnorm2x16", "uint(vec2 v)", "Two numbers from -1 to 1, in 16 bits each.",
     [](Expansion& e) {
         packPair(e, [](Scalar x) { return nearestInt(clampBetween(x, -1, 1) * 32767); });
     },
     kEs300},
    {"unpackSnorm2x16", "vec2(uint bits)", "Undoes packSnorm2x16.",
     [](Expansion& e) {
         unpackPair(e, Base::Int, [](Scalar x) { return maximum(x.to(Base::Float) / 32767, -1); });
     },
     kEs300, Behavior{.precision = Precision::High}},
    {"packUnorm2x16", "uint(vec2 v)", "Two numbers from 0 to 1, in 16 bits each.",
     [](Expansion& e) {
         packPair(e, [](Scalar x) { return nearestInt(clampBetween(x, 0, 1) * 65535); });
     },
     kEs300},
    {"unpackUnorm2x16", "vec2(uint bits)", "Undoes packUnorm2x16.",
     [](Expansion& e) {
         unpackPair(e, Base::Uint, [](Scalar x) { return x.to(Base::Float) / 65535; });
     },
     kEs300, Behavior{.precision = Precision::High}},
    {"packHalf2x16", "uint(vec2 v)", "Two numbers as 16-bit floats.",
     [](Expansion& e) { packPair(e, [](Scalar x) { return apply(Op::PackHalf, x); }); }, kEs300},
    {"unpackHalf2x16", "vec2(uint bits)", "Undoes packHalf2x16.",
     [](Expansion& e) {
         unpackPair(e, Base::Uint, [](Scalar x) { return apply(Op::UnpackHalf, x); });
     },
     kEs300, Behavior{.precision = Precision::High}},
};

}  // namespace

std::span<const Builtin> vectorBuiltins() { return kVectorBuiltins; }

}  // namespace fragscope
