#pragma once

// Pieces of WGSL text, which know enough of themselves to be put together.

#include <optional>
#include <string>
#include <vector>

#include "program/program.h"

namespace fragscope::wgsl {

/// The outermost operator of an expression. WGSL lets few of them meet without brackets.
enum class Binding : std::uint8_t {
    Atom,
    Unary,
    Product,
    Sum,
    Shift,
    Comparison,
    BitAnd,
    BitOr,
    BitXor,
    And,
    Or,
};

struct Code {
    std::string text;
    Binding binding = Binding::Atom;
    bool isConst = false;    // WGSL works it out before the shader runs, and refuses any fault.
    bool isSettled = false;  // No statement can change its value.
    bool isShort = false;    // A name or a number, or a part of one, which may be written twice.
    bool stores = false;     // It calls a function that changes some variable.
    bool startsLine = false;
    /// Of an abstract number, which WGSL keeps in 64 bits. Rounded to 32, it is GLSL's value.
    std::optional<double> abstract{};
};

/// Whole statements. One that takes several lines has its own indentation.
using Lines = std::vector<std::string>;

[[nodiscard]] Code nameCode(std::string name);
[[nodiscard]] Code constantCode(std::string text);
/// A scalar that is finite. `spelling` is kept if it is WGSL for that same number.
[[nodiscard]] Code numberCode(Base base, Word word, std::string_view spelling = {});
/// No longer abstract.
[[nodiscard]] Code concreteCode(Code code, Base base);
[[nodiscard]] Code unaryCode(std::string_view op, Code operand);
[[nodiscard]] Code binaryCode(Operator op, Code left, const Code& right);
/// Of a built-in or a constructor, which is a constant if its arguments are.
[[nodiscard]] Code callCode(std::string name, const std::vector<Code>& arguments);
/// `part` is such as `.x` or `[2]`.
[[nodiscard]] Code partCode(Code whole, std::string_view part);
[[nodiscard]] Code elementCode(Code whole, const Code& index);

[[nodiscard]] std::string indented(std::string_view text);
/// `head { lines }`
[[nodiscard]] std::string blockOf(const std::string& head, const Lines& lines);

}  // namespace fragscope::wgsl
