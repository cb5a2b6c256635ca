#include "inspect/format.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace fragscope {
namespace {

constexpr int kDecimals = 3;
constexpr std::size_t kShownScalars = 4;

std::string printed(const char* format, int digits, double number) {
    std::array<char, 64> buffer{};
    std::snprintf(buffer.data(), buffer.size(), format, digits, number);
    std::string text = buffer.data();
    // 1e+06 becomes 1e6, and 1e-07 becomes 1e-7.
    if (std::size_t at = text.find('e'); at != std::string::npos) {
        if (text[++at] == '+') text.erase(at, 1);
        if (text[at] == '-') ++at;
        if (text[at] == '0' && at + 1 < text.size()) text.erase(at, 1);
    }
    return text;
}

/// Nearly every number shown is below 100, and printf would take most of a pointer move's time.
std::string withThreeDecimals(double magnitude) {
    std::string text = std::to_string(std::lrint(magnitude * 1000));
    if (text.size() <= kDecimals) text.insert(0, kDecimals + 1 - text.size(), '0');
    return text.insert(text.size() - kDecimals, ".");
}

std::string magnitudeWithin(double magnitude, std::size_t room) {
    if (magnitude == 0 || (magnitude >= 0.001 && magnitude < 1e7)) {
        if (magnitude < 100) {
            if (std::string text = withThreeDecimals(magnitude); text.size() <= room) return text;
        }
        for (int decimals = kDecimals - 1; decimals >= 0; --decimals) {
            if (std::string text = printed("%.*f", decimals, magnitude); text.size() <= room) {
                return text;
            }
        }
    }
    for (int decimals = 2;; --decimals) {
        std::string text = printed("%.*e", decimals, magnitude);
        if (text.size() <= room || decimals == 0) return text;
    }
}

std::string wholeNumber(Base base, Word word) {
    if (base == Base::Bool) return word != 0 ? "true" : "false";
    return std::to_string(static_cast<std::int64_t>(numberOf(base, word)));
}

std::string nonFinite(double number) {
    if (std::isnan(number)) return "NaN";
    return number < 0 ? "-inf" : "inf";
}

std::string exactScalar(Base base, Word word) {
    if (base != Base::Float) return wholeNumber(base, word) + (base == Base::Uint ? "u" : "");
    const float number = floatOf(word);
    if (!std::isfinite(number)) return "uintBitsToFloat(" + std::to_string(word) + "u)";
    std::string text;
    for (int digits = 6; digits <= 9; ++digits) {
        text = printed("%.*g", digits, number);
        if (static_cast<float>(std::strtod(text.c_str(), nullptr)) == number) break;
    }
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

}  // namespace

std::string formatNumber(Base base, Word word, int width) {
    const auto room = static_cast<std::size_t>(width);
    const double number = numberOf(base, word);
    std::string text;
    if (base != Base::Float) {
        text = wholeNumber(base, word);
    } else if (!std::isfinite(number)) {
        text = nonFinite(number);
    } else {
        text = (number < 0 ? "-" : "") + magnitudeWithin(std::abs(number), room - 1);
    }
    return text.insert(0, room - std::min(room, text.size()), ' ');
}

std::string formatValue(const Type& type, std::span<const Word> value, bool isColor) {
    std::string text;
    for (std::uint32_t i = 0; i < std::min(value.size(), kShownScalars); ++i) {
        if (i > 0) text += ' ';
        text += formatNumber(type.baseAt(i), value[i], isColor ? kColorNumberWidth : kNumberWidth);
    }
    return value.size() > kShownScalars ? text + " …" : text;
}

std::string formatBrief(double number) {
    if (!std::isfinite(number)) return nonFinite(number);
    if (number == 0) return "0";
    const double magnitude = std::abs(number);
    return magnitude >= 1000 && magnitude < 1e6 ? printed("%.*f", 0, number)
                                                : printed("%.*g", 4, number);
}

std::string formatBrief(const Type& type, std::span<const Word> value) {
    std::string text;
    for (std::uint32_t i = 0; i < std::min(value.size(), kShownScalars); ++i) {
        const Base base = type.baseAt(i);
        text += i > 0 ? ", " : "";
        text += base == Base::Float ? formatBrief(floatOf(value[i])) : wholeNumber(base, value[i]);
    }
    if (value.size() > kShownScalars) text += ", …";
    return value.size() == 1 ? text : "(" + text + ")";
}

std::string formatExact(const Type& type, std::span<const Word> value) {
    if (value.size() < type.scalarCount() || value.empty()) return "";
    if (!type.isArray() && type.base != Base::Struct && type.rows == 1) {
        return exactScalar(type.base, value[0]);
    }
    std::string text = type.name() + "(";
    for (std::size_t offset = 0, i = 0; offset < type.scalarCount(); ++i) {
        Type part = Type::of(type.base);
        if (type.isArray()) {
            part = type.indexed();
        } else if (type.base == Base::Struct) {
            part = type.structure->members[i].type;
        }
        text += (i > 0 ? ", " : "") + formatExact(part, value.subspan(offset, part.scalarCount()));
        offset += part.scalarCount();
    }
    return text + ")";
}

}  // namespace fragscope
