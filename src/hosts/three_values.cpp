#include "hosts/three_values.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace fragscope {
inline namespace deferred {
namespace {

using ThreeNumbers = std::optional<std::vector<double>>;

/// " name #rrggbb" for each of CSS's colours.
constexpr std::string_view kColorNames =
#include "three_color_names.inc"
    ;

/// three.js takes hex and CSS colours for sRGB, and hands them to a shader as linear light.
std::vector<double> linearOfHex(unsigned long hex) {
    std::vector<double> channels;
    for (const unsigned shift : {16U, 8U, 0U}) {
        const double level = static_cast<double>(hex >> shift & 255U) / 255;
        const double linear =
            level < 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
        channels.push_back(std::round(linear * 1e6) / 1e6);
    }
    return channels;
}

ThreeNumbers colorOfStyle(std::string style) {
    for (char& letter : style)
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (const std::size_t at = kColorNames.find(" " + style + " #"); at != kColorNames.npos)
        style = kColorNames.substr(at + style.size() + 2, 7);
    if (style.size() == 4)
        style = {style[0], style[1], style[1], style[2], style[2], style[3], style[3]};
    if (style.size() != 7 || style[0] != '#' || style.find_first_not_of("0123456789abcdef", 1) < 7)
        return std::nullopt;
    return linearOfHex(std::strtoul(style.c_str() + 1, nullptr, 16));
}

ThreeNumbers colorOf(ScriptLiterals& script, ScriptTokens argument) {
    if (const std::optional<double> hex = script.number(argument))
        return linearOfHex(static_cast<unsigned long>(std::clamp(*hex, 0.0, 1.0 * 0xFFFFFF)));
    std::vector<std::string> unread;
    const std::optional<std::string> style = script.text(argument, unread);
    return style ? colorOfStyle(*style) : std::nullopt;
}

/// What a constructor with no arguments makes. Empty for a class that holds no numbers.
std::vector<double> startOfClass(std::string_view name) {
    if (name == "Vector2") return {0, 0};
    if (name == "Vector3") return {0, 0, 0};
    if (name == "Vector4" || name == "Quaternion") return {0, 0, 0, 1};
    if (name == "Color") return {1, 1, 1};
    if (name == "Matrix3") return {1, 0, 0, 0, 1, 0, 0, 0, 1};
    if (name == "Matrix4") return {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    return {};
}

ThreeNumbers numbersOfObject(ScriptLiterals& script, const ScriptCall& call) {
    const std::vector<ScriptTokens>& arguments = call.arguments;
    if (call.name == "Color" && arguments.size() == 1) return colorOf(script, arguments[0]);
    std::vector<double> numbers = startOfClass(call.name);
    if (numbers.empty() || arguments.size() > numbers.size()) return std::nullopt;
    // A matrix is written by rows.
    const std::size_t side = numbers.size() == 16 ? 4 : numbers.size() == 9 ? 3 : 1;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::optional<double> number = script.number(arguments[i]);
        if (!number) return std::nullopt;
        numbers[i % side * side + i / side] = *number;
    }
    return numbers;
}

/// Empty unless the expression ends in `.normalize()`, as a light's direction does.
ScriptTokens withoutNormalize(ScriptTokens value) {
    constexpr std::array<std::string_view, 4> kEnding{".", "normalize", "(", ")"};
    const bool ends =
        value.size() > kEnding.size() &&
        std::ranges::equal(value.last(kEnding.size()), kEnding, {}, &ScriptToken::text);
    return ends ? value.first(value.size() - kEnding.size()) : ScriptTokens();
}

/// three.js leaves a vector of no length as it is.
ThreeNumbers normalized(ThreeNumbers vector) {
    if (!vector) return vector;
    const double length =
        std::sqrt(std::inner_product(vector->begin(), vector->end(), vector->begin(), 0.0));
    for (double& each : *vector) each /= length > 0 ? length : 1;
    return vector;
}

ThreeNumbers numbersOfValue(ScriptLiterals& script, ScriptTokens value, int listsLeft) {
    if (const std::optional<double> number = script.number(value)) return std::vector{*number};
    value = script.resolved(value);
    if (const ScriptTokens vector = withoutNormalize(value); !vector.empty() && listsLeft > 0)
        return normalized(numbersOfValue(script, vector, listsLeft - 1));
    if (value.empty() || value[0].text != "[" || value[0].length != value.size() || listsLeft == 0)
        return numbersOfObject(script, script.call(value));
    std::vector<double> numbers;
    for (const ScriptTokens item : itemsInside(value)) {
        const ThreeNumbers part = numbersOfValue(script, item, listsLeft - 1);
        if (!part) return std::nullopt;
        numbers.insert(numbers.end(), part->begin(), part->end());
    }
    return numbers;
}

}  // namespace

std::optional<ThreeValue> valueOfUniform(ScriptLiterals& script, ScriptTokens uniform) {
    ScriptTokens value = script.resolved(uniform);
    if (const ScriptCall call = script.call(value);
        call.name == "Uniform" && call.arguments.size() == 1)
        value = call.arguments[0];
    for (const ScriptMember& member : script.members(value).value_or(std::vector<ScriptMember>())) {
        if (member.name == "value") value = member.value;
    }
    ThreeNumbers numbers = numbersOfValue(script, value, 2);
    if (!numbers || numbers->empty()) return std::nullopt;
    return ThreeValue{std::move(*numbers), script.call(script.resolved(value)).name == "Color"};
}

}  // namespace deferred
}  // namespace fragscope
