// The built-ins of desktop GLSL that GLSL ES 3.00 lacks, as the GLSL 4.60 specification defines
// them. Each row also says how ES 3.00 computes it, for the GPU.

#include <algorithm>
#include <array>
#include <map>

#include "program/expansion.h"

namespace fragscope {
inline namespace deferred {
namespace {

void expandLike(Expansion& e) {
    overloadsOf(e.call.overload->builtin().modernName)[0].builtin().expand(e);
}

/// `count` ones, for a count from 0 to 32. A shift by 32 is undefined, so it is made of two.
Scalar lowBits(Scalar count) {
    const Scalar n = count.as(Base::Uint);
    return ((n.like(1) << (n >> 1)) << (n - (n >> 1))) - 1;
}

Scalar countBits(Scalar value) {
    Scalar x = value.as(Base::Uint);
    x = x - ((x >> 1) & 0x55555555);
    x = (x & 0x33333333) + ((x >> 2) & 0x33333333);
    return ((((x + (x >> 4)) & 0x0F0F0F0F) * 0x01010101) >> 24).as(Base::Int);
}

Scalar highestBit(Scalar value) {
    Scalar x = value.base == Base::Int ? value ^ (value >> 31) : value;
    for (const int shift : {1, 2, 4, 8, 16}) x = x | (x >> shift);
    return countBits(x) - 1;
}

Scalar reversedBits(Scalar value) {
    Scalar x = value.as(Base::Uint);
    constexpr std::array kMasks{0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF, 0x0000FFFF};
    for (std::size_t step = 0; step < kMasks.size(); ++step) {
        const int shift = 1 << step;
        x = ((x >> shift) & kMasks[step]) | ((x & kMasks[step]) << shift);
    }
    return x;
}

void expandExtract(Expansion& e) {
    e.map([](Scalar x, Scalar first, Scalar count) {
        const Scalar top = x << (32 - first - count).as(x.base);
        return select(equal(count, 0), x.like(0), top >> (32 - count).as(x.base));
    });
}

void expandInsert(Expansion& e) {
    const Scalar first = e[2][0].as(Base::Uint);
    const Scalar mask = lowBits(e[3][0]) << first;
    for (std::size_t at = 0; at < e[0].size(); ++at) {
        e.result.push_back((e[0][at].as(Base::Uint) & ~mask) |
                           ((e[1][at].as(Base::Uint) << first) & mask));
    }
}

void expandFrexp(Expansion& e) {
    for (const Scalar x : e[0]) {
        const Scalar bits = x.as(Base::Int);
        const Scalar biased = (bits >> 23) & 0xFF;
        const Scalar isZero = equal(biased, 0);
        e[1].push_back(select(isZero, biased, biased - 126));
        e.result.push_back(select(isZero, biased, (bits & ~0x7F800000) | 0x3F000000));
    }
}

/// In three factors, since two floats span too little to take the largest float to zero.
Scalar timesPowerOfTwo(Scalar x, Scalar exponent) {
    const Scalar whole = clampBetween(exponent, -378, 378);
    const Scalar third = whole / 3;
    const auto power = [](Scalar n) { return ((n + 127) << 23).as(Base::Float); };
    const Scalar half = (whole - third) >> 1;
    return x * power(third) * power(half) * power(whole - third - half);
}

void packBytes(Expansion& e, double low, double scale) {
    Scalar bits = e[0][0].as(Base::Int).like(0);
    for (int at = 0; at < 4; ++at) {
        const Scalar rounded = apply(Op::RoundEven, clampBetween(e[0][at], low, 1) * scale);
        bits = bits | ((apply(Op::FloatToInt, rounded).as(Base::Int) & 0xFF) << (8 * at));
    }
    e.result = {bits};
}

void unpackBytes(Expansion& e, Base base, double scale) {
    for (int at = 0; at < 4; ++at) {
        const Scalar byte = (e[0][0].as(base) << (24 - 8 * at)) >> 24;
        e.result.push_back(maximum(byte.to(Base::Float) / scale, -1));
    }
}

/// It reads at the texels' centres, so that the sampler's wrapping counts and its filter does not.
void expandGather(Expansion& e) {
    Builder& builder = *e[1][0].builder;
    const Ref zero = builder.constant(0);
    std::array<Scalars, 2> centres;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const Ref texels = builder.textureSize(static_cast<Axis>(axis), e[0][0].ref, zero);
        const Scalar size = Scalar{&builder, texels, Base::Int}.to(Base::Float);
        const Scalar first = apply(Op::Floor, e[1][axis] * size - 0.5);
        centres[axis] = {(first + 0.5) / size, (first + 1.5) / size};
    }
    const Scalars* channel = e.named("channel");
    for (const auto [x, y] : {std::array{0, 1}, {1, 1}, {1, 0}, {0, 0}}) {
        const std::array<Ref, 4> texel = builder.texture({.sampler = e[0][0].ref,
                                                          .x = centres[0][x].ref,
                                                          .y = centres[1][y].ref,
                                                          .level = zero,
                                                          .offset = {zero, zero, zero}});
        Scalar picked{&builder, texel[0]};
        for (int other = 1; channel && other < 4; ++other)
            picked = select(equal((*channel)[0], other), Scalar{&builder, texel[other]}, picked);
        e.result.push_back(picked.to(e.call.type.base));
    }
}

void expandOldShadow(Expansion& e) {
    overloadsOf("texture")[0].builtin().expand(e);
    e.result = {e.result[0], e.result[0], e.result[0], e.result[0].like(1)};
}

#define FRAGSCOPE_COUNT_BITS                            \
    "x -= (x >> 1) & 0x55555555u;"                      \
    "x = (x & 0x33333333u) + ((x >> 2) & 0x33333333u);" \
    "genIType count = genIType((((x + (x >> 4)) & 0x0F0F0F0Fu) * 0x01010101u) >> 24);"
#define FRAGSCOPE_GATHER(CHANNEL)                                                           \
    "vec2 size = vec2(textureSize(image, 0));"                                              \
    "vec4 at = (floor(p * size - 0.5).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / size.xyxy;"        \
    "return Result(textureLod(image, at.xw, 0.0)[" CHANNEL                                  \
    "], textureLod(image, at.zw, 0.0)[" CHANNEL "], textureLod(image, at.zy, 0.0)[" CHANNEL \
    "], textureLod(image, at.xy, 0.0)[" CHANNEL "]);"

constexpr std::string_view kOfBits = "genIType(genIType value); genIType(genUType value)";
constexpr std::string_view kOfFloats = "genType(genType x)";
constexpr std::uint16_t kOfQuad = kEs300 | kFragmentOnly | kReadsQuad;
constexpr std::uint16_t kOfTexture = kEs300 | kReadsTexture;

struct DesktopBuiltin {
    std::uint16_t since = 0;
    Builtin row;
};

constexpr DesktopBuiltin renamed(std::uint16_t since, std::string_view name,
                                 std::string_view signatures, std::string_view help,
                                 std::uint16_t traits, std::string_view modernName) {
    return {since, {name, signatures, help, expandLike, traits, {}, modernName}};
}

constexpr DesktopBuiltin written(std::uint16_t since, Builtin row, std::string_view inEs300) {
    row.traits |= kEs300;
    row.inEs300 = inEs300;
    return {since, row};
}

constexpr DesktopBuiltin kDesktopBuiltins[] = {
    written(400,
            {"fma", "genType(genType a, genType b, genType c)", "a * b + c.",
             [](Expansion& e) { e.map([](Scalar a, Scalar b, Scalar c) { return a * b + c; }); }},
            "return a * b + c;"),
    written(400,
            {"frexp", "genType(genType x, out genIType exponent)",
             "Splits x into a fraction from 0.5 to 1 and a power of two.", expandFrexp},
            "genIType bits = floatBitsToInt(x), biased = (bits >> 23) & 0xFF;"
            "genIType kept = min(biased, 1);"
            "exponent = (biased - 126) * kept;"
            "return intBitsToFloat(((bits & ~0x7F800000) | 0x3F000000) * kept);"),
    written(400,
            {"ldexp", "genType(genType x, genIType exponent)", "x times 2 to the power exponent.",
             [](Expansion& e) { e.map(timesPowerOfTwo); }},
            "genIType n = clamp(exponent, -378, 378), a = n / 3, b = (n - a) >> 1;"
            "return x * intBitsToFloat((a + 127) << 23) * intBitsToFloat((b + 127) << 23) *"
            "intBitsToFloat((n - a - b + 127) << 23);"),
    written(450,
            {"mix",
             "genIType(genIType x, genIType y, genBType pickY); "
             "genUType(genUType x, genUType y, genBType pickY); "
             "genBType(genBType x, genBType y, genBType pickY)",
             "Picks x or y, for each component.",
             [](Expansion& e) {
                 e.map([](Scalar x, Scalar y, Scalar pick) { return select(pick, y, x); });
             },
             kEs300, Behavior{.flow = Flow::Blend}},
            "genUType pick = genUType(pickY);"
            "return Result(genUType(x) * (1u - pick) + genUType(y) * pick);"),

    written(400,
            {"bitfieldExtract",
             "genIType(genIType value, int first, int count); "
             "genUType(genUType value, int first, int count)",
             "That many bits, from the first upwards. An int's keep their sign.", expandExtract},
            "return count == 0 ? Result(0) : (value << (32 - first - count)) >> (32 - count);"),
    written(400,
            {"bitfieldInsert",
             "genIType(genIType base, genIType bits, int first, int count); "
             "genUType(genUType base, genUType bits, int first, int count)",
             "base, with that many of its bits replaced, from the first upwards.", expandInsert},
            "uint mask = (((1u << (count >> 1)) << (count - (count >> 1))) - 1u) << first;"
            "return Result((genUType(base) & ~mask) | ((genUType(bits) << first) & mask));"),
    written(400,
            {"bitfieldReverse", "genIType(genIType value); genUType(genUType value)",
             "The bits in the opposite order.", [](Expansion& e) { e.map(reversedBits); }},
            "genUType x = genUType(value);"
            "x = ((x >> 1) & 0x55555555u) | ((x & 0x55555555u) << 1);"
            "x = ((x >> 2) & 0x33333333u) | ((x & 0x33333333u) << 2);"
            "x = ((x >> 4) & 0x0F0F0F0Fu) | ((x & 0x0F0F0F0Fu) << 4);"
            "x = ((x >> 8) & 0x00FF00FFu) | ((x & 0x00FF00FFu) << 8);"
            "return Result((x >> 16) | (x << 16));"),
    written(400,
            {"bitCount", kOfBits, "How many bits are 1.", [](Expansion& e) { e.map(countBits); }},
            "genUType x = genUType(value);" FRAGSCOPE_COUNT_BITS "return count;"),
    written(400,
            {"findLSB", kOfBits, "The place of the lowest bit that is 1, or -1.",
             [](Expansion& e) {
                 e.map([](Scalar x) {
                     return select(equal(x, 0), x.as(Base::Int).like(-1), countBits(~x & (x - 1)));
                 });
             }},
            "genUType x = ~genUType(value) & (genUType(value) - 1u);" FRAGSCOPE_COUNT_BITS
            "return count - 33 * (count >> 5);"),
    written(400,
            {"findMSB", kOfBits,
             "The place of the highest bit that is 1, or in a negative number 0; or -1.",
             [](Expansion& e) { e.map(highestBit); }},
            "genUType x = genUType(value ^ (value >> 31 >> 1));"
            "x |= x >> 1; x |= x >> 2; x |= x >> 4; x |= x >> 8; x |= x >> 16;" FRAGSCOPE_COUNT_BITS
            "return count - 1;"),
    written(400,
            {"uaddCarry", "genUType(genUType x, genUType y, out genUType carry)",
             "x + y, and 1 if that overflows.",
             [](Expansion& e) {
                 e.map([](Scalar x, Scalar y) { return x + y; });
                 for (std::size_t at = 0; at < e[0].size(); ++at)
                     e[2].push_back((e.result[at] < e[0][at]).to(Base::Uint));
             }},
            "carry = min(x - min(x, x + y), 1u); return x + y;"),
    written(400,
            {"usubBorrow", "genUType(genUType x, genUType y, out genUType borrow)",
             "x - y, and 1 if that is below zero.",
             [](Expansion& e) {
                 e.map([](Scalar x, Scalar y) { return x - y; });
                 for (std::size_t at = 0; at < e[0].size(); ++at)
                     e[2].push_back((e[0][at] < e[1][at]).to(Base::Uint));
             }},
            "borrow = min(y - min(x, y), 1u); return x - y;"),

    written(400,
            {"packUnorm4x8", "uint(vec4 v)", "Four numbers from 0 to 1, in 8 bits each.",
             [](Expansion& e) { packBytes(e, 0, 255); }},
            "uvec4 b = uvec4(roundEven(clamp(v, 0.0, 1.0) * 255.0)) << uvec4(0, 8, 16, 24);"
            "return b.x | b.y | b.z | b.w;"),
    written(
        400,
        {"packSnorm4x8", "uint(vec4 v)", "Four numbers from -1 to 1, in 8 bits each.",
         [](Expansion& e) { packBytes(e, -1, 127); }},
        "ivec4 b = (ivec4(roundEven(clamp(v, -1.0, 1.0) * 127.0)) & 255) << ivec4(0, 8, 16, 24);"
        "return uint(b.x | b.y | b.z | b.w);"),
    written(400,
            {"unpackUnorm4x8", "vec4(uint bits)", "Undoes packUnorm4x8.",
             [](Expansion& e) { unpackBytes(e, Base::Uint, 255); }},
            "return vec4((uvec4(bits) << ivec4(24, 16, 8, 0)) >> 24) / 255.0;"),
    written(400,
            {"unpackSnorm4x8", "vec4(uint bits)", "Undoes packSnorm4x8.",
             [](Expansion& e) { unpackBytes(e, Base::Int, 127); }},
            "return max(vec4((ivec4(bits) << ivec4(24, 16, 8, 0)) >> 24) / 127.0, -1.0);"),

    renamed(450, "dFdxFine", kOfFloats, "It runs as dFdx.", kOfQuad, "dFdx"),
    renamed(450, "dFdyFine", kOfFloats, "It runs as dFdy.", kOfQuad, "dFdy"),
    renamed(450, "fwidthFine", kOfFloats, "It runs as fwidth.", kOfQuad, "fwidth"),
    renamed(450, "dFdxCoarse", kOfFloats, "It runs as dFdx.", kOfQuad, "dFdx"),
    renamed(450, "dFdyCoarse", kOfFloats, "It runs as dFdy.", kOfQuad, "dFdy"),
    renamed(450, "fwidthCoarse", kOfFloats, "It runs as fwidth.", kOfQuad, "fwidth"),

    written(400,
            {"textureGather", "gvec4(gsampler2D image, vec2 p)",
             "One channel of the four texels around p: upper left and right, then lower right and "
             "left.",
             expandGather, kOfTexture},
            FRAGSCOPE_GATHER("0")),
    written(400,
            {"textureGather", "gvec4(gsampler2D image, vec2 p, int channel)", "", expandGather,
             kOfTexture},
            FRAGSCOPE_GATHER("channel")),
    renamed(110, "texture3D", "vec4(sampler3D sampler, vec3 p, float bias)",
            "An old name for texture.", kOfTexture | kReadsQuad, "texture"),
    renamed(110, "texture3DProj", "vec4(sampler3D sampler, vec4 p, float bias)",
            "An old name for textureProj.", kOfTexture | kReadsQuad, "textureProj"),
    renamed(110, "texture3DLod", "vec4(sampler3D sampler, vec3 p, float level)",
            "An old name for textureLod.", kOfTexture, "textureLod"),
    renamed(110, "texture2DGradARB", "vec4(sampler2D sampler, vec2 p, vec2 dPdx, vec2 dPdy)",
            "An old name for textureGrad.", kOfTexture, "textureGrad"),
    written(110,
            {"shadow2D", "vec4(sampler2DShadow image, vec3 p)",
             "texture of a shadow sampler, as a grey.", expandOldShadow, kOfTexture | kReadsQuad},
            "return vec4(vec3(texture(image, p)), 1.0);"),
    written(
        110,
        {"shadow2DProj", "vec4(sampler2DShadow image, vec4 p)",
         "textureProj of a shadow sampler, as a grey.", expandOldShadow, kOfTexture | kReadsQuad},
        "return vec4(vec3(textureProj(image, p)), 1.0);"),
};

#undef FRAGSCOPE_COUNT_BITS
#undef FRAGSCOPE_GATHER

/// Of those that came with ES 3.00. The rest of them came with 1.30.
constexpr auto kFirstVersions = std::to_array<std::pair<std::string_view, int>>({
    {"matrixCompMult", 120},
    {"outerProduct", 120},
    {"transpose", 120},
    {"inverse", 140},
    {"determinant", 150},
    {"floatBitsToInt", 330},
    {"floatBitsToUint", 330},
    {"intBitsToFloat", 330},
    {"uintBitsToFloat", 330},
    {"packUnorm2x16", 400},
    {"unpackUnorm2x16", 400},
    {"packSnorm2x16", 420},
    {"unpackSnorm2x16", 420},
    {"packHalf2x16", 420},
    {"unpackHalf2x16", 420},
});

}  // namespace

[[gnu::noinline]] std::span<const Builtin> desktopBuiltins() {
    static const std::vector<Builtin> kRows = [] {
        std::vector<Builtin> rows;
        for (const DesktopBuiltin& each : kDesktopBuiltins) rows.push_back(each.row);
        return rows;
    }();
    return kRows;
}

[[gnu::noinline]] const Builtin& laterBuiltin(std::size_t place) {
    const std::span<const Builtin> rows = desktopBuiltins();
    return place < rows.size() ? rows[place] : wgsl::builtinRows()[place - rows.size()];
}

[[gnu::noinline]] std::span<const Overload> desktopOverloadsOf(std::string_view name) {
    static const auto kByName = [] {
        std::map<std::string_view, std::vector<Overload>> byName;
        for (std::size_t id = 0; id < allBuiltins().size() + desktopBuiltins().size(); ++id) {
            const Builtin& builtin = builtinOf(static_cast<BuiltinId>(id));
            if (builtin.name.ends_with("EXT")) continue;
            for (Overload overload : overloadsOfRow(static_cast<BuiltinId>(id))) {
                overload.traits &= ~kVertexOnly;  // Any stage may choose its mipmap level.
                byName[builtin.name].push_back(std::move(overload));
            }
        }
        return byName;
    }();
    const auto found = kByName.find(name);
    return found == kByName.end() ? std::span<const Overload>() : found->second;
}

[[gnu::noinline]] int firstVersionOf(const Overload& overload) {
    const auto id = static_cast<std::size_t>(overload.id);
    if (id >= allBuiltins().size()) return kDesktopBuiltins[id - allBuiltins().size()].since;
    if ((overload.traits & kEs100) != 0) return 110;
    const auto found = std::ranges::find(kFirstVersions, overload.builtin().name,
                                         &decltype(kFirstVersions)::value_type::first);
    return found == kFirstVersions.end() ? 130 : found->second;
}

bool isOldTextureName(const Builtin& builtin) {
    return builtin.modernName.starts_with("texture") || builtin.name.starts_with("shadow");
}

[[gnu::noinline]] std::string es300BodyOf(const Overload& overload, std::string_view result) {
    std::string body(overload.builtin().inEs300);
    const int size = overload.parameters[0].type.rows;
    const std::array<std::pair<std::string_view, std::string>, 4> blanks{{
        {"genIType", Type::of(Base::Int, size).name()},
        {"genUType", Type::of(Base::Uint, size).name()},
        {"genSize", std::to_string(size)},
        {"Result", result.empty() ? overload.result.name() : std::string(result)},
    }};
    for (const auto& [word, text] : blanks) {
        for (std::size_t at = body.find(word); at != body.npos;
             at = body.find(word, at + text.size()))
            body.replace(at, word.size(), text);
    }
    return body;
}

[[gnu::noinline]] std::string es300BodyOf(const Expr& call, std::string& name,
                                          std::string_view result) {
    const auto write = call.overload->builtin().writeEs300;
    return write ? write(call, name) : es300BodyOf(*call.overload, result);
}

}  // namespace deferred
}  // namespace fragscope
