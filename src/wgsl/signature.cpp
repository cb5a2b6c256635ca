#include "wgsl/signature.h"

#include <algorithm>
#include <array>

#include "program/words.h"
#include "wgsl/abstract_math.h"

namespace fragscope::wgsl {
namespace {

/// What `S` may be.
struct NumberRange {
    std::vector<Number> numbers;  // The one that is preferred comes first.
    const char* one;
    const char* several;
};

NumberRange numbersTakenBy(std::string_view function) {
    using enum Number;
    const auto isAmong = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::count(names, function) > 0;
    };
    if (function == "select")
        return {{AbstractInt, I32, U32, AbstractFloat, F32, F16, Bool}, "a scalar", "scalars"};
    if (isAmong({"abs", "clamp", "dot", "max", "min"}))
        return {{AbstractInt, I32, U32, AbstractFloat, F32, F16}, "a number", "numbers"};
    if (function == "sign")
        return {{AbstractInt, I32, AbstractFloat, F32, F16}, "an i32 or a float", "them"};
    if (function.ends_with("Bits") || function.ends_with("Bit") || function.ends_with("Zeros"))
        return {{I32, U32}, "an integer", "integers"};
    if (function.starts_with("dpd") || function.starts_with("fwidth") ||
        function == "quantizeToF16")
        return {{F32}, "an f32", "them"};
    return {{AbstractFloat, F32, F16}, "a float", "floats"};
}

/// Removes and returns what comes before `separator`, or all that is left.
/// `letters` has the number for `S`, and the sizes of the first argument.
ValueType typeInSignature(std::string_view text, const ValueType& letters) {
    const auto numberNamed = [&](char initial) {
        switch (initial) {
            case 'b': return Number::Bool;
            case 'i': return Number::I32;
            case 'u': return Number::U32;
            case 'f': return Number::F32;
            default: return letters.number;
        }
    };
    const auto size = [&](char letter) -> int {
        if (letter == 'C') return std::max<int>(letters.columns, 2);
        return letter == 'N' || letter == 'R' ? std::max<int>(letters.rows, 2) : letter - '0';
    };
    if (text.starts_with("{")) return {};
    if (text == "T") return ValueType::of(letters.number, letters.rows);
    if (text.starts_with("mat")) return ValueType::of(letters.number, size(text[5]), size(text[3]));
    if (!text.starts_with("vec")) return ValueType::of(numberNamed(text[0]));
    return ValueType::of(numberNamed(text[text[4] == '<' ? 5 : 4]), size(text[3]));
}

Signature readSignature(std::string_view text, const ValueType& letters) {
    Signature signature;
    takeUntil(text, "(");
    for (std::string_view rest = takeUntil(text, ") -> "); !rest.empty();) {
        signature.names.push_back(takeUntil(rest, ": "));
        signature.parameters.push_back(typeInSignature(takeUntil(rest, ", "), letters));
    }
    signature.result = typeInSignature(text, letters);
    return signature;
}

bool fitsParameter(const Value& argument, const ValueType& parameter) {
    const ValueType& given = argument.type;
    return given.form == parameter.form && given.rows == parameter.rows &&
           given.columns == parameter.columns && converts(given.number, parameter.number);
}

bool canStayAbstract(std::string_view function, std::span<const Value> arguments) {
    if (function == "ldexp") return arguments.back().type.isAbstract();
    return takesAbstractNumbers(function) && std::ranges::all_of(arguments, [](const Value& each) {
               return each.phase == Phase::Const;
           });
}

}  // namespace

std::optional<Signature> signatureFor(const Builtin& row, std::span<const Value> arguments) {
    if (arguments.empty()) return std::nullopt;
    ValueType letters = arguments[0].type;
    for (const Number number : numbersTakenBy(row.name).numbers) {
        if (isAbstract(number) && !canStayAbstract(row.name, arguments)) continue;
        letters.number = number;
        for (std::string_view rest = row.signatures; !rest.empty();) {
            Signature signature = readSignature(takeUntil(rest, "; "), letters);
            if (!std::ranges::equal(arguments, signature.parameters, fitsParameter)) continue;
            if (isAbstract(number) && row.name == "ldexp")
                signature.parameters[1].number = Number::AbstractInt;
            return signature;
        }
    }
    return std::nullopt;
}

std::string whatItTakes(const Builtin& row) {
    std::string text;
    for (std::string_view rest = row.signatures; !rest.empty();) {
        std::string_view signature = takeUntil(rest, "; ");
        takeUntil(signature, "(");
        text.append(text.empty() ? "(" : " or (").append(takeUntil(signature, " -> "));
    }
    const NumberRange range = numbersTakenBy(row.name);
    const bool hasScalar = text.find("S>") != text.npos;
    const bool hasAnySize = text.find(": T") != text.npos;
    if (hasScalar) text.append(", where S is ").append(range.one);
    if (hasScalar && hasAnySize) return text + " and T is an S or a vector of them";
    if (!hasAnySize) return text;
    return text + ", where T is " + range.one + " or a vector of " + range.several;
}

}  // namespace fragscope::wgsl
