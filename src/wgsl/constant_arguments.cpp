#include "wgsl/constant_arguments.h"

#include <algorithm>
#include <cmath>

#include "program/literal_text.h"
#include "wgsl/value_maker.h"

namespace fragscope::wgsl {
namespace {

/// One component of each of the two arguments that a rule reads.
struct ConstantPair {
    double a = 0;
    double b = 0;
    bool isDescending = false;  // Exact, even for integers of 64 bits.
    Number number{};            // Of the call's first argument.
};

struct ConstantRule {
    std::string_view function;
    std::uint8_t first = 0;  // The arguments, which are the same for a rule that reads one.
    std::uint8_t second = 0;
    bool (*isBroken)(const ConstantPair&) = nullptr;
    std::string_view message;  // Each `{}` is the next of the pair.
};

bool exceedsF16(const ConstantPair& x) { return std::abs(x.a) > 65504; }
bool exceedsOne(const ConstantPair& x) { return std::abs(x.a) > 1; }
bool isNotPositive(const ConstantPair& x) { return x.a <= 0; }
bool exceedsWord(const ConstantPair& x) { return x.a + x.b > 32; }

bool exceedsExponents(const ConstantPair& x) {
    return x.a > (x.number == Number::F16 ? 16 : x.number == Number::F32 ? 128 : 1024);
}

constexpr ConstantRule kConstantRules[] = {
    {"acos", 0, 0, exceedsOne, "acos takes a number from -1 to 1, not {}"},
    {"acosh", 0, 0, [](const ConstantPair& x) { return x.a < 1; },
     "acosh takes a number from 1 up, not {}"},
    {"asin", 0, 0, exceedsOne, "asin takes a number from -1 to 1, not {}"},
    {"atanh", 0, 0, [](const ConstantPair& x) { return std::abs(x.a) >= 1; },
     "atanh takes a number between -1 and 1, not {}"},
    {"clamp", 1, 2, [](const ConstantPair& x) { return x.isDescending; },
     "clamp's low bound {} is above its high bound {}"},
    {"extractBits", 1, 2, exceedsWord,
     "an offset of {} and a width of {} come to more than 32 bits"},
    {"insertBits", 2, 3, exceedsWord,
     "an offset of {} and a width of {} come to more than 32 bits"},
    {"inverseSqrt", 0, 0, isNotPositive, "inverseSqrt takes a positive number, not {}"},
    {"ldexp", 1, 1, exceedsExponents, "an exponent of {} is too large for this type of float"},
    {"log", 0, 0, isNotPositive, "log takes a positive number, not {}"},
    {"log2", 0, 0, isNotPositive, "log2 takes a positive number, not {}"},
    {"pack2x16float", 0, 0, exceedsF16, "{} is too large for an f16"},
    {"pow", 0, 1, [](const ConstantPair& x) { return x.a < 0 || (x.a == 0 && x.b <= 0); },
     "pow of {} to the power {} is undefined"},
    {"quantizeToF16", 0, 0, exceedsF16, "{} is too large for an f16"},
    {"smoothstep", 0, 1, [](const ConstantPair& x) { return x.a == x.b; },
     "smoothstep's edges must differ, and both are {}"},
    {"sqrt", 0, 0, [](const ConstantPair& x) { return x.a < 0; },
     "sqrt takes a number from 0 up, not {}"},
};

std::string messageAbout(const ConstantRule& rule, const ConstantPair& pair) {
    std::string text(rule.message);
    for (const double number : {pair.a, pair.b}) {
        const std::size_t at = text.find("{}");
        const int digits = number == std::trunc(number) ? 10 : 7;
        if (at != text.npos) text.replace(at, 2, printNumber("%.*g", digits, number));
    }
    return text;
}

}  // namespace

std::string faultOfConstantArguments(std::string_view function, std::span<const Value> arguments) {
    const ConstantRule* rule = std::ranges::find(kConstantRules, function, &ConstantRule::function);
    if (rule == std::end(kConstantRules)) return "";
    const Value& first = arguments[rule->first];
    const Value& second = arguments[rule->second];
    if (first.phase != Phase::Const || second.phase != Phase::Const) return "";

    const Numerics firsts = ValueMaker::numbersOf(first);
    const Numerics seconds = ValueMaker::numbersOf(second);
    for (std::size_t at = 0; at < firsts.size(); ++at) {
        const Numeric& a = firsts[at];
        const Numeric& b = seconds[at];
        const Number number = arguments[0].type.number;
        const ConstantPair pair =
            isFloat(first.type.number)
                ? ConstantPair{a.real, b.real, a.real > b.real, number}
                : ConstantPair{static_cast<double>(a.whole), static_cast<double>(b.whole),
                               a.whole > b.whole, number};
        if (rule->isBroken(pair)) return messageAbout(*rule, pair);
    }
    return "";
}

}  // namespace fragscope::wgsl
