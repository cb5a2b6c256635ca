#pragma once

// The table of built-in functions. The checker, the evaluator, hover help and the differential
// tests all read it; builtins_*.cpp hold one row for each function.

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "program/program.h"
#include "program/type.h"

namespace fragscope {

class Expansion;

/// Where a signature exists, and what sets it apart.
enum BuiltinTrait : std::uint16_t {
    kEs100 = 1,
    kEs300 = 2,
    kFragmentOnly = 4,
    kVertexOnly = 8,
    kDerivativesExtension = 16,  // In ES 1.00 it comes with GL_OES_standard_derivatives.
    kTextureLodExtension = 32,   // It comes with GL_EXT_shader_texture_lod.
    kReadsQuad = 64,             // A derivative, or a texture read that picks its own level.
    kReadsTexture = 128,
};

struct Builtin {
    std::string_view name;
    /// Separated by `; `: `genType(genType x, float y)`. builtins.cpp has the grammar.
    std::string_view signatures;
    std::string_view help;
    /// Defines the function in primitive operations.
    void (*expand)(Expansion&) = nullptr;
    std::uint16_t traits = kEs100 | kEs300;
    /// What ES 3.00 calls it, if that differs.
    std::string_view modernName{};
};

/// One signature, with its generic types filled in.
struct Overload {
    struct Parameter {
        std::string_view name;
        Type type;
        bool out = false;
        bool mustBeConstant = false;  // A texel offset, which must also lie in -8 to 7.
    };

    const Builtin* builtin = nullptr;
    std::uint16_t traits = 0;
    Type result;
    std::vector<Parameter> parameters;
};

/// For an operand of a Call, a Builtin or a Construct.
[[nodiscard]] inline Direction directionOfArgument(const Expr& call, std::size_t index) {
    if (call.kind == ExprKind::Call) return call.function->parameters[index]->direction;
    const bool out = call.kind == ExprKind::Builtin && call.overload->parameters[index].out;
    return out ? Direction::Out : Direction::In;
}

[[nodiscard]] std::span<const Builtin> allBuiltins();
/// In every dialect and stage: filter by `traits`. Empty if no built-in has that name.
[[nodiscard]] std::span<const Overload> overloadsOf(std::string_view name);

}  // namespace fragscope
