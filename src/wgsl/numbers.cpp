#include "wgsl/numbers.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "ops/op.h"

namespace fragscope::wgsl {
namespace {

constexpr double kLargestF16 = 65504;

void appendNumberKinds(const ValueType& type, std::vector<Number>& kinds) {
    if (type.structure) {
        for (const Structure::Member& member : type.structure->members)
            appendNumberKinds(member.type, kinds);
    } else if (type.form == Form::Array) {
        for (std::uint32_t i = 0; i < type.count; ++i) appendNumberKinds(*type.element, kinds);
    } else {
        kinds.resize(kinds.size() + type.scalarCount(), type.number);
    }
}

}  // namespace

WrittenNumber readWrittenNumber(std::string_view spelling) {
    const bool isHex = spelling.size() > 1 && (spelling[1] == 'x' || spelling[1] == 'X');
    const bool hasExponent = spelling.find_first_of(isHex ? "pP" : "eE") != spelling.npos;
    const bool hasPoint = spelling.find('.') != spelling.npos;
    Number number = hasExponent || hasPoint ? Number::AbstractFloat : Number::AbstractInt;
    switch (spelling.back()) {
        case 'i': number = Number::I32; break;
        case 'u': number = Number::U32; break;
        case 'h': number = Number::F16; break;
        case 'f': number = isHex && !hasExponent ? number : Number::F32; break;  // Or a digit.
        default: break;
    }
    if (!isAbstract(number)) spelling.remove_suffix(1);
    if (isFloat(number)) {
        const double real = std::strtod(std::string(spelling).c_str(), nullptr);
        if (!std::isfinite(real)) return {number};
        const bool mustBeExact = isHex && !isAbstract(number) && isRepresentable(number, {real});
        return {number, Numeric{real},
                mustBeExact && floatOf(wordOfNumeric(number, {real})) != real};
    }
    spelling.remove_prefix(isHex ? 2 : 0);
    Numeric value;
    const char* first = &spelling.front();
    if (std::from_chars(first, first + spelling.size(), value.whole, isHex ? 16 : 10).ec !=
        std::errc())
        return {number};
    return {number, value};
}

std::vector<Number> numberKindsOf(const ValueType& type) {
    std::vector<Number> kinds;
    appendNumberKinds(type, kinds);
    return kinds;
}

bool isRepresentable(Number number, Numeric value) {
    switch (number) {
        case Number::I32: return value.whole >= INT32_MIN && value.whole <= INT32_MAX;
        case Number::U32: return value.whole >= 0 && value.whole <= UINT32_MAX;
        case Number::AbstractFloat: return std::isfinite(value.real);
        case Number::F32: return std::abs(value.real) <= std::numeric_limits<float>::max();
        case Number::F16: return std::abs(value.real) <= kLargestF16;
        default: return true;
    }
}

Word wordOfNumeric(Number number, Numeric value) {
    if (number == Number::Bool) return wordOf(value.whole != 0);
    if (!isFloat(number)) return static_cast<Word>(value.whole);
    const Word word = wordOf(static_cast<float>(value.real));
    return number == Number::F16 ? applyOp(Op::RoundHalf, {word}) : word;
}

Numeric numericOfWord(Number number, Word word) {
    if (isFloat(number)) return {.real = floatOf(word)};
    if (number == Number::Bool) return {.whole = word != 0 ? 1 : 0};
    return {.whole = number == Number::U32 ? std::int64_t{word} : std::int64_t{intOf(word)}};
}

Numeric convertedNumeric(Numeric value, Number from, Number to) {
    if (to == Number::Bool)
        return {.whole = (isFloat(from) ? value.real != 0 : value.whole != 0) ? 1 : 0};
    if (isFloat(from) == isFloat(to)) return value;
    if (isFloat(to)) return {.real = static_cast<double>(value.whole)};
    const double bounded = to == Number::U32 ? std::clamp<double>(value.real, 0, UINT32_MAX)
                                             : std::clamp<double>(value.real, INT32_MIN, INT32_MAX);
    return {.whole = static_cast<std::int64_t>(bounded)};
}

std::string textOfNumeric(Number number, Numeric value) {
    if (!isFloat(number)) return std::to_string(value.whole);
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.9g", value.real);
    return digits.data();
}

}  // namespace fragscope::wgsl
