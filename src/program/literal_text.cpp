#include "program/literal_text.h"

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace fragscope {

std::string printNumber(const char* format, int digits, double number) {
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

std::string wholeNumber(Base base, Word word) {
    if (base == Base::Bool) return word != 0 ? "true" : "false";
    return std::to_string(static_cast<std::int64_t>(numberOf(base, word)));
}

std::string exactScalar(Base base, Word word, Language language) {
    if (base != Base::Float) return wholeNumber(base, word) + (base == Base::Uint ? "u" : "");
    const float number = floatOf(word);
    if (!std::isfinite(number))
        return (language == Language::Wgsl ? "bitcast<f32>(" : "uintBitsToFloat(") +
               std::to_string(word) + "u)";
    std::string text;
    for (int digits = 6; digits <= 9; ++digits) {
        text = printNumber("%.*g", digits, number);
        if (static_cast<float>(std::strtod(text.c_str(), nullptr)) == number) break;
    }
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string formatExact(const Type& type, std::span<const Word> value, Language language) {
    if (value.size() < type.scalarCount() || value.empty()) return "";
    if (!type.isArray() && type.base != Base::Struct && type.rows == 1) {
        const std::string text = exactScalar(type.base, value[0], language);
        return !type.isF16 || language == Language::Glsl ? text
               : text.ends_with(')')                     ? "f16(" + text + ")"
                                                         : text + "h";
    }
    if (!type.isArray() && type.structure && type.structure->wrapsArray &&
        language == Language::Wgsl)
        return formatExact(type.structure->members[0].type, value, language);
    std::string text = type.name(language) + "(";
    for (std::size_t offset = 0, i = 0; offset < type.scalarCount(); ++i) {
        Type part{.base = type.base, .isF16 = type.isF16};
        if (type.isArray()) {
            part = type.indexed();
        } else if (type.base == Base::Struct) {
            part = type.structure->members[i].type;
        }
        text += (i > 0 ? ", " : "") +
                formatExact(part, value.subspan(offset, part.scalarCount()), language);
        offset += part.scalarCount();
    }
    return text + ")";
}

}  // namespace fragscope
