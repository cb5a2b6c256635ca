#include "inspect/format.h"

#include <algorithm>
#include <cmath>

#include "inspect/value_parts.h"

namespace fragscope {
namespace {

constexpr int kDecimals = 3;
constexpr std::size_t kShownScalars = 4;
constexpr int kShownFields = 8;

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
            if (std::string text = printNumber("%.*f", decimals, magnitude); text.size() <= room) {
                return text;
            }
        }
    }
    for (int decimals = 2;; --decimals) {
        std::string text = printNumber("%.*e", decimals, magnitude);
        if (text.size() <= room || decimals == 0) return text;
    }
}

std::string nonFinite(double number) {
    if (std::isnan(number)) return "NaN";
    return number < 0 ? "-inf" : "inf";
}

/// Each field's name and what `format` makes of it. Structs within structs are laid flat.
std::string formatFields(const Type& type, std::span<const Word> value,
                         std::string (*format)(const ValuePart&, std::span<const Word>)) {
    std::string text;
    std::uint32_t scalar = 0;
    for (int shown = 0; shown < kShownFields && scalar < value.size(); ++shown) {
        const ValuePart field = partHolding(
            {"", type}, scalar, [](const Type& part) { return part.structure != nullptr; });
        const std::uint32_t count = field.type.scalarCount();
        // A driver's trace keeps only the start of a large value.
        if (scalar + count > value.size()) break;
        text += (text.empty() ? "" : ", ") + field.name.substr(type.isArray() ? 0 : 1) + ":" +
                format(field, value.subspan(scalar, count));
        scalar += count;
    }
    return scalar < type.scalarCount() ? text + (text.empty() ? "…" : ", …") : text;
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
    if (type.structure && !value.empty()) {
        return formatFields(type, value, [](const ValuePart& field, std::span<const Word> words) {
            return formatValue(field.type, words, field.isColor);
        });
    }
    std::string text;
    for (std::uint32_t i = 0; i < std::min(value.size(), kShownScalars); ++i) {
        if (i > 0) text += ' ';
        text += formatNumber(type.baseAt(i), value[i], isColor ? kColorNumberWidth : kNumberWidth);
    }
    return !text.empty() && type.scalarCount() > kShownScalars ? text + " …" : text;
}

std::string formatBrief(double number) {
    if (!std::isfinite(number)) return nonFinite(number);
    if (number == 0) return "0";
    const double magnitude = std::abs(number);
    return magnitude >= 1000 && magnitude < 1e6 ? printNumber("%.*f", 0, number)
                                                : printNumber("%.*g", 4, number);
}

std::string formatBrief(const Type& type, std::span<const Word> value) {
    if (type.structure) {
        const auto brief = [](const ValuePart& field, std::span<const Word> words) {
            return " " + formatBrief(field.type, words);
        };
        return "(" + formatFields(type, value, brief) + ")";
    }
    std::string text;
    for (std::uint32_t i = 0; i < std::min(value.size(), kShownScalars); ++i) {
        const Base base = type.baseAt(i);
        text += i > 0 ? ", " : "";
        text += base == Base::Float ? formatBrief(floatOf(value[i])) : wholeNumber(base, value[i]);
    }
    if (value.size() > kShownScalars) text += ", …";
    return value.size() == 1 ? text : "(" + text + ")";
}

double powerOfTenUpTo(double number) {
    if (!(number > 0) || std::isinf(number)) return number;
    // A tenth is not exact in binary, so small powers are made as large ones and divided once.
    double large = 1;
    while (number >= 1 ? large * 10 <= number : 1 / large > number) large *= 10;
    return number >= 1 ? large : 1 / large;
}

std::string countOf(std::uint64_t count, std::string_view noun) {
    return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace fragscope
