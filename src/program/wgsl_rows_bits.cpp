// WGSL's built-ins that count, move, pack and reinterpret bits.

#include "program/wgsl_rows.h"

namespace fragscope::wgsl {
namespace {

constexpr std::string_view kOfBitsAlone = "(value: T) -> T";

void expandLeadingZeros(Expansion& e) {
    for (Scalar& x : e[0]) x = x.as(Base::Uint);
    glslRow("findMSB").expand(e);
    for (Scalar& place : e.result) place = 31 - place;
}

void expandTrailingZeros(Expansion& e) {
    for (Scalar& x : e[0]) x = ~x & (x - 1);
    glslRow("bitCount").expand(e);
}

/// GLSL counts in ints whatever it is given, and WGSL in the operand's type.
std::string countInResult(std::string_view glslName) {
    return returningWithin(glslName, "Result(", ")");
}

void addBitCounts(RowList& list) {
    const auto borrowCount = [&](const char* name, const char* glslName, const char* help) {
        list.borrow(name, kOfBitsAlone, glslName, help).inEs300 =
            list.kept(countInResult(glslName));
    };
    borrowCount("countOneBits", "bitCount", "");
    borrowCount("firstTrailingBit", "findLSB",
                "The place of the lowest bit that is 1. If there is none, every bit is set.");
    borrowCount("firstLeadingBit", "findMSB",
                "The place of the highest bit that is 1, or in a negative number 0. If there is "
                "none, every bit is set.");
    list.add("countLeadingZeros", kOfBitsAlone, "How many bits are 0 above the highest 1.",
             expandLeadingZeros,
             "for (int by = 1; by < 32; by *= 2) value |= value >> by;"
             "value = ~value;" +
                 countInResult("bitCount"));
    list.add("countTrailingZeros", kOfBitsAlone, "How many bits are 0 below the lowest 1.",
             expandTrailingZeros,
             "value = ~value & (value - Result(1));" + countInResult("bitCount"));
    list.borrow("reverseBits", kOfBitsAlone, "bitfieldReverse");
}

/// WGSL cuts a field off at the top bit, where GLSL leaves the result undefined.
void keepFieldInWord(Scalar& offset, Scalar& width) {
    offset = minimum(offset, 32);
    width = minimum(width, 32 - offset).as(Base::Int);
    offset = offset.as(Base::Int);
}

void addBitFields(RowList& list) {
    const std::string field =
        "int count = int(min(width, 32u - min(offset, 32u))), first = int(min(offset, 31u));";
    list.add(
        "extractBits", "(value: T, offset: u32, width: u32) -> T",
        "That many bits, from the offset upwards. An i32's keep their sign.",
        [](Expansion& e) {
            keepFieldInWord(e[1][0], e[2][0]);
            glslRow("bitfieldExtract").expand(e);
        },
        field + std::string(glslRow("bitfieldExtract").inEs300));
    list.add(
        "insertBits", "(base: T, bits: T, offset: u32, width: u32) -> T",
        "base, with that many of its bits replaced, from the offset upwards.",
        [](Expansion& e) {
            keepFieldInWord(e[2][0], e[3][0]);
            glslRow("bitfieldInsert").expand(e);
        },
        field + std::string(glslRow("bitfieldInsert").inEs300));
}

/// The low bits of each of two or four integers, with the first lowest.
Scalar joinedBits(const Scalars& parts) {
    const int width = 32 / static_cast<int>(parts.size());
    Scalar bits = parts[0].as(Base::Uint).like(0);
    for (std::size_t at = 0; at < parts.size(); ++at)
        bits = bits | ((parts[at].as(Base::Uint) & ((1 << width) - 1)) << (width * at));
    return bits;
}

/// The same on the GPU, of `count` integers.
std::string joinedInEs300(int count, const std::string& parts) {
    return count == 2 ? "uvec2 b = uvec2(" + parts + ") & 65535u; return b.x | (b.y << 16);"
                      : "uvec4 b = uvec4(" + parts +
                            ") & 255u; return b.x | (b.y << 8) | (b.z << 16) | (b.w << 24);";
}

/// Halves go up, where GLSL's may go either way.
template <int low, int scale>
void packNormalized(Expansion& e) {
    Scalars parts;
    for (const Scalar x : e[0])
        parts.push_back(
            apply(Op::FloatToInt, apply(Op::Floor, 0.5 + scale * clampBetween(x, low, 1))));
    e.result = {joinedBits(parts)};
}

template <int count, int low, int scale>
void addNormalizedPacking(RowList& list, const char* name, const char* glslName) {
    list.add(name, count == 2 ? "(v: vec2f) -> u32" : "(v: vec4f) -> u32", glslRow(glslName).help,
             packNormalized<low, scale>,
             joinedInEs300(count, "ivec" + std::to_string(count) + "(floor(0.5 + " +
                                      std::to_string(scale) + ".0 * clamp(v, " +
                                      std::to_string(low) + ".0, 1.0)))"));
}

void addFloatPacking(RowList& list) {
    addNormalizedPacking<4, -1, 127>(list, "pack4x8snorm", "packSnorm4x8");
    addNormalizedPacking<4, 0, 255>(list, "pack4x8unorm", "packUnorm4x8");
    addNormalizedPacking<2, -1, 32767>(list, "pack2x16snorm", "packSnorm2x16");
    addNormalizedPacking<2, 0, 65535>(list, "pack2x16unorm", "packUnorm2x16");
    list.borrow("pack2x16float", "(v: vec2f) -> u32", "packHalf2x16");

    constexpr std::string_view kToFour = "(bits: u32) -> vec4f";
    constexpr std::string_view kToTwo = "(bits: u32) -> vec2f";
    list.borrow("unpack4x8snorm", kToFour, "unpackSnorm4x8", "Undoes pack4x8snorm.");
    list.borrow("unpack4x8unorm", kToFour, "unpackUnorm4x8", "Undoes pack4x8unorm.");
    list.borrow("unpack2x16snorm", kToTwo, "unpackSnorm2x16", "Undoes pack2x16snorm.");
    list.borrow("unpack2x16unorm", kToTwo, "unpackUnorm2x16", "Undoes pack2x16unorm.");
    list.borrow("unpack2x16float", kToTwo, "unpackHalf2x16", "Undoes pack2x16float.");
}

/// The result's type says whether they are signed.
Scalars bytesOfWord(const Expansion& e, Scalar bits) {
    Scalars bytes;
    for (const int shift : {24, 16, 8, 0})
        bytes.push_back((bits.as(e.call.type.base) << shift) >> 24);
    return bytes;
}

std::string bytesInEs300(const std::string& vector, const std::string& bits) {
    return "((" + vector + "(" + bits + ") << ivec4(24, 16, 8, 0)) >> 24)";
}

template <int low, int high>
void packClampedBytes(Expansion& e) {
    e.map([](Scalar x) { return clampBetween(x, low, high); });
    e.result = {joinedBits(e.result)};
}

void addBytePacking(RowList& list) {
    const auto pack = [](Expansion& e) { e.result = {joinedBits(e[0])}; };
    constexpr std::string_view kLowBytes = "The low 8 bits of each of four numbers.";
    list.add("pack4xI8", "(v: vec4i) -> u32", kLowBytes, pack, joinedInEs300(4, "v"));
    list.add("pack4xU8", "(v: vec4u) -> u32", kLowBytes, pack, joinedInEs300(4, "v"));
    list.add("pack4xI8Clamp", "(v: vec4i) -> u32",
             "Four numbers, kept between -128 and 127, in 8 bits each.",
             packClampedBytes<-128, 127>, joinedInEs300(4, "clamp(v, -128, 127)"));
    list.add("pack4xU8Clamp", "(v: vec4u) -> u32", "Four numbers, kept below 256, in 8 bits each.",
             packClampedBytes<0, 255>, joinedInEs300(4, "min(v, 255u)"));

    const auto unpack = [](Expansion& e) { e.result = bytesOfWord(e, e[0][0]); };
    const std::string unpacked = "return " + bytesInEs300("Result", "bits") + ";";
    list.add("unpack4xI8", "(bits: u32) -> vec4i", "Undoes pack4xI8.", unpack, unpacked);
    list.add("unpack4xU8", "(bits: u32) -> vec4u", "Undoes pack4xU8.", unpack, unpacked);

    const auto dot = [](Expansion& e) {
        e.result = {dotProduct(bytesOfWord(e, e[0][0]), bytesOfWord(e, e[1][0]))};
    };
    const auto dotInEs300 = [](const std::string& vector) {
        return vector + " p = " + bytesInEs300(vector, "a") + " * " + bytesInEs300(vector, "b") +
               "; return p.x + p.y + p.z + p.w;";
    };
    list.add("dot4I8Packed", "(a: u32, b: u32) -> i32",
             "The dot product of two vectors that pack4xI8 made.", dot, dotInEs300("ivec4"));
    list.add("dot4U8Packed", "(a: u32, b: u32) -> u32",
             "The dot product of two vectors that pack4xU8 made.", dot, dotInEs300("uvec4"));
}

void expandHalvesToBits(Expansion& e) {
    for (std::size_t at = 0; at < e[0].size(); at += 2)
        e.result.push_back(
            joinedBits({apply(Op::PackHalf, e[0][at]), apply(Op::PackHalf, e[0][at + 1])}));
}

void expandBitsToHalves(Expansion& e) {
    for (const Scalar bits : e[0]) {
        e.result.push_back(apply(Op::UnpackHalf, bits & 0xFFFF));
        e.result.push_back(apply(Op::UnpackHalf, bits >> 16));
    }
}

void addBitcasts(RowList& list) {
    list.borrow("bitcast", "<T>(x: U) -> T", "floatBitsToInt",
                "The same bits, read as another type of the same size.");
    for (const char* name : {"floatBitsToUint", "intBitsToFloat", "uintBitsToFloat"})
        list.vary(name);
    list.vary("twoHalvesToBits", "return packHalf2x16(x);").expand = expandHalvesToBits;
    list.vary("fourHalvesToBits", "return uvec2(packHalf2x16(x.xy), packHalf2x16(x.zw));");
    list.vary("bitsToTwoHalves", "return unpackHalf2x16(x);").expand = expandBitsToHalves;
    list.vary("bitsToFourHalves", "return vec4(unpackHalf2x16(x.x), unpackHalf2x16(x.y));");
}

}  // namespace

void addBitRows(RowList& list) {
    addBitCounts(list);
    addBitFields(list);
    addFloatPacking(list);
    addBytePacking(list);
    addBitcasts(list);
}

}  // namespace fragscope::wgsl
