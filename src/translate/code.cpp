#include "translate/code.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include <cmath>
#include <limits>
#include "program/literal_text.h"
#include "program/operator_text.h"

namespace fragscope::wgsl {
namespace {

constexpr const char* kContinuation = "\n    ";

Binding bindingOf(Operator op) {
    switch (op) {
        case Operator::Multiply:
        case Operator::Divide:
        case Operator::Modulo: return Binding::Product;
        case Operator::Add:
        case Operator::Subtract: return Binding::Sum;
        case Operator::ShiftLeft:
        case Operator::ShiftRight: return Binding::Shift;
        case Operator::BitAnd: return Binding::BitAnd;
        case Operator::BitOr: return Binding::BitOr;
        case Operator::BitXor: return Binding::BitXor;
        case Operator::And: return Binding::And;
        case Operator::Or: return Binding::Or;
        default: return Binding::Comparison;
    }
}

bool standsBare(Binding operand, Binding outer, bool isLeft) {
    if (operand <= Binding::Unary) return true;
    if (operand == outer) return isLeft && outer != Binding::Shift && outer != Binding::Comparison;
    if (outer == Binding::Sum || outer == Binding::Comparison) return operand < outer;
    return outer >= Binding::And && operand <= Binding::Comparison;
}

void bracket(Code& code) {
    code.text = "(" + code.text + ")";
    code.binding = Binding::Atom;
}

void takeIn(Code& whole, const Code& part) {
    whole.isConst &= part.isConst;
    whole.isSettled &= part.isSettled;
    whole.stores |= part.stores;
    whole.abstract.reset();
}

bool spellsNumber(std::string_view spelling, Base base, Word word) {
    const bool isHex = spelling.starts_with("0x");
    if (spelling.empty() || (base == Base::Float) == isHex ||
        spelling.find_first_not_of(isHex ? "0123456789abcdefABCDEFx" : "0123456789.eE+-") !=
            spelling.npos) {
        return false;
    }
    const std::string text(spelling);
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (*end != '\0') return false;
    if (isHex) return number == numberOf(base, word);
    return text.find_first_of(".eE") != text.npos && wordFromNumber(base, number) == word;
}

}  // namespace

Code nameCode(std::string name) { return {.text = std::move(name), .isShort = true}; }

Code constantCode(std::string text) {
    return {.text = std::move(text), .isConst = true, .isSettled = true, .isShort = true};
}

Code numberCode(Base base, Word word, std::string_view spelling) {
    Code code = constantCode(exactScalar(base, word));
    if (base == Base::Uint && !spelling.empty()) spelling.remove_suffix(1);
    if (spellsNumber(spelling, base, word)) {
        code.text = std::string(spelling) + (base == Base::Uint ? "u" : "");
        if (code.text.starts_with('.')) code.text.insert(0, "0");
        if (code.text.ends_with('.')) code.text += '0';
    }
    // The usual spellings of the largest float lie just above it, which WGSL refuses.
    if (base == Base::Float && std::abs(floatOf(word)) == std::numeric_limits<float>::max())
        code.text = floatOf(word) < 0 ? "-3.4028234e38" : "3.4028234e38";
    if (code.text.starts_with('-')) code.binding = Binding::Unary;
    if (base == Base::Int || base == Base::Float)
        code.abstract = std::strtod(code.text.c_str(), nullptr);
    return code;
}

Code concreteCode(Code code, Base base) {
    if (!code.abstract) return code;
    if (!code.isShort || code.binding != Binding::Atom)
        return callCode(Type::of(base).name(Language::Wgsl), {code});
    code.text += base == Base::Float ? 'f' : 'i';
    code.abstract.reset();
    return code;
}

Code unaryCode(std::string_view op, Code operand) {
    if (operand.binding != Binding::Atom) bracket(operand);
    operand.text.insert(0, op);
    operand.binding = Binding::Unary;
    if (operand.abstract) operand.abstract = -*operand.abstract;
    return operand;
}

Code binaryCode(Operator op, Code left, const Code& right) {
    const Binding binding = bindingOf(op);
    if (!standsBare(left.binding, binding, true)) bracket(left);
    left.text.append(" ").append(printedOperator(op).text);
    left.text += right.startsLine ? kContinuation : " ";
    left.text += standsBare(right.binding, binding, false) ? right.text : "(" + right.text + ")";
    left.binding = binding;
    left.isShort = false;
    takeIn(left, right);
    return left;
}

Code callCode(std::string name, const std::vector<Code>& arguments) {
    Code call{.text = std::move(name) + "(", .isConst = true, .isSettled = true};
    // In `f(a < b, c > d)`, WGSL would take `<b, c>` for a list of types.
    const auto lastGreater =
        std::find_if(arguments.rbegin(), arguments.rend(), [](const Code& each) {
            return each.text.find(" >") != std::string::npos;
        }).base();
    for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
        const bool isFirst = argument == arguments.begin();
        call.text += isFirst ? "" : ",";
        call.text += argument->startsLine ? kContinuation : isFirst ? "" : " ";
        const bool opens = argument->binding >= Binding::Comparison && argument + 1 < lastGreater &&
                           argument->text.find(" <") != std::string::npos;
        call.text += opens ? "(" + argument->text + ")" : argument->text;
        takeIn(call, *argument);
    }
    call.text += ')';
    return call;
}

Code partCode(Code whole, std::string_view part) {
    if (whole.binding != Binding::Atom) bracket(whole);
    whole.text += part;
    return whole;
}

Code elementCode(Code whole, const Code& index) {
    takeIn(whole, index);
    whole.isShort &= index.isShort;
    return partCode(std::move(whole), "[" + index.text + "]");
}

std::string indented(std::string_view text) {
    std::string lines = "  ";
    for (const char c : text) lines += c == '\n' ? std::string("\n  ") : std::string(1, c);
    return lines;
}

std::string blockOf(const std::string& head, const Lines& lines) {
    std::string text = head + " {\n";
    for (const std::string& line : lines) text += indented(line) + "\n";
    return text + "}";
}

}  // namespace fragscope::wgsl
