#pragma once

// The table of built-in functions. builtins_*.cpp hold one row for each function, which is all that
// the checker, the evaluator, the instrumenter, the inspector and hover help know of it.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "program/hazard.h"
#include "program/program.h"
#include "program/type.h"

namespace fragscope {

class Expansion;

/// A row's place in `allBuiltins`. It changes as rows are added, so nothing stored holds one.
enum class BuiltinId : std::uint16_t {};

/// Where a signature exists, and what sets it apart.
enum BuiltinTrait : std::uint16_t {
    kEs100 = 1,
    kEs300 = 2,
    kAnyVersion = kEs100 | kEs300,
    kFragmentOnly = 4,
    kVertexOnly = 8,
    kDerivativesExtension = 16,  // In ES 1.00 it comes with GL_OES_standard_derivatives.
    kTextureLodExtension = 32,   // It comes with GL_EXT_shader_texture_lod.
    kReadsQuad = 64,             // A derivative, or a texture read that picks its own level.
    kReadsTexture = 128,
};

/// Which scalars of the operands one scalar of the result comes from.
enum class Flow : std::uint8_t {
    /// The matching one of each; or all of them, for a texture read and where the sizes differ.
    ByComponent,
    Whole,   // All of them, whatever the sizes.
    Winner,  // The result is one operand, unchanged, and the others only lost to it.
    /// The third operand blends the first two, so that at 0 or at 1 only one of them counts.
    Blend,
};

/// Where the result jumps, so that two drivers' rounding may fall on different sides.
enum class Edge : std::uint8_t {
    Nowhere,
    AtZero,
    AtWholeNumbers,
    AtHalves,
    AtEqualOperands,
    AtMultiples,  // Where the first operand is a multiple of the last.
};

/// The picture that explains a call. A curve's kind says which stretch of it is worth showing.
enum class Sketch : std::uint8_t {
    None,
    CurveBetweenBounds,  // Around its other operands.
    CurveFromZero,       // To 1 at least.
    CurveAroundZero,
    CurveOverTurns,
    CurveOverUnits,
    CurveOverMultiples,  // Of its last operand.
    Shadow,              // Of one vector on another.
    Span,                // Of a vector, or between two points.
    Direction,
    Bounce,
};

/// What the inspector needs to know to explain a call.
struct Behavior {
    Flow flow = Flow::ByComponent;
    /// In place of `flow`, for a function that rearranges its operands: the scalars of one operand
    /// that `scalar` of the result comes from.
    std::vector<std::uint32_t> (*picks)(const Expr& call, std::size_t operand,
                                        std::uint32_t scalar) = nullptr;

    /// If the result is a colour, so are this many operands, counting from the first.
    std::uint8_t colorOperands = 0;
    bool takesGeometry = false;  // Its operands are points or directions, and so are no colours.
    bool givesGeometry = false;

    Edge edge = Edge::Nowhere;
    bool isSine = false;  // Or a relative of one, whose last bits differ from driver to driver.
    bool wraps = false;   // It keeps only the low digits of its first operand, as a hash does.
    bool leaps = false;   // It can make a seam in a coordinate, as rounding and angles do.

    Precision precision = Precision::None;  // Of the result, where the operands do not decide it.
    /// For a function that sums a vector's squares, which overflow binary16 long before the result
    /// does: its body in GLSL, with `fs_half` where the expansion has `Expansion::intermediate`.
    std::string_view inHalves{};

    HazardRule hazard{};      // Operands for which GLSL leaves the result undefined.
    HazardRule mildHazard{};  // The same, where drivers agree on a result anyway.
    /// How to word a call that made a NaN or an infinity, as `HazardRule::message` is. If it is
    /// empty, the call is quoted.
    std::string_view nonFinite{};

    Sketch sketch = Sketch::None;
    std::uint8_t curveOperand = 0;  // The one along the curve's level axis.
};

struct Builtin {
    std::string_view name;
    /// Separated by `; `: `genType(genType x, float y)`. builtins.cpp has the grammar.
    std::string_view signatures;
    std::string_view help;
    /// Defines the function in primitive operations.
    void (*expand)(Expansion&) = nullptr;
    std::uint16_t traits = kAnyVersion;
    Behavior behavior{};
    /// What ES 3.00 calls it, if that differs.
    std::string_view modernName{};
    /// If ES 3.00 has no such function: a body for one. See `es300BodyOf`.
    std::string_view inEs300{};
    /// In place of that, writes a body for one call, and adds what sets it apart to `name`.
    std::string (*writeEs300)(const Expr& call, std::string& name) = nullptr;

    [[nodiscard]] bool isInEs300() const { return inEs300.empty() && !writeEs300; }
    [[nodiscard]] std::string_view es300Name() const {
        return modernName.empty() ? name : modernName;
    }
};

/// Those of GLSL ES. The ids of `desktopBuiltins` follow on from theirs.
[[nodiscard]] std::span<const Builtin> allBuiltins();
[[nodiscard]] const Builtin& builtinOf(BuiltinId id);

/// One signature, with its generic types filled in.
struct Overload {
    struct Parameter {
        std::string_view name;
        Type type;
        bool out = false;
        bool mustBeConstant = false;  // A texel offset, which must also lie in -8 to 7.
    };

    BuiltinId id{};
    std::uint16_t traits = 0;
    Type result;
    std::vector<Parameter> parameters;

    [[nodiscard]] const Builtin& builtin() const { return builtinOf(id); }
};

/// That of the built-in that `expr` calls. Any other expression has the defaults.
[[nodiscard]] const Behavior& behaviorOf(const Expr& expr);

/// Whether half mode computes a call of a built-in by its `inHalves`.
[[nodiscard]] bool squaresInHalves(const Expr& call);

/// For an operand of a Call, a Builtin or a Construct.
[[nodiscard]] inline Direction directionOfArgument(const Expr& call, std::size_t index) {
    if (call.kind == ExprKind::Call) return call.function->parameters[index]->direction;
    const bool out = call.kind == ExprKind::Builtin && call.overload->parameters[index].out;
    return out ? Direction::Out : Direction::In;
}

/// In every dialect and stage: filter by `traits`. Empty if no built-in has that name.
[[nodiscard]] std::span<const Overload> overloadsOf(std::string_view name);

inline namespace deferred {

/// Those that only desktop GLSL has. One may have the name of another row, and add overloads to it.
[[nodiscard]] std::span<const Builtin> desktopBuiltins();
/// As `overloadsOf`, in any version of desktop GLSL.
[[nodiscard]] std::span<const Overload> desktopOverloadsOf(std::string_view name);
/// The first version of desktop GLSL that has it.
[[nodiscard]] int firstVersionOf(const Overload& overload);
/// Such as `texture2D`, which the core profile has dropped.
[[nodiscard]] bool isOldTextureName(const Builtin& builtin);
/// Its row's `inEs300`, with types in place of `Result`, `genIType` and `genUType`, and the
/// first parameter's size in place of `genSize`. `result` is needed where that is a struct.
[[nodiscard]] std::string es300BodyOf(const Overload& overload, std::string_view result = {});
/// That, or what its row's `writeEs300` gives.
[[nodiscard]] std::string es300BodyOf(const Expr& call, std::string& name,
                                      std::string_view result = {});

}  // namespace deferred

namespace wgsl {

/// WGSL's own, and those of its operators that compute otherwise than GLSL's. Their ids follow on
/// from those of `desktopBuiltins`.
[[nodiscard]] std::span<const Builtin> builtinRows();

}  // namespace wgsl

}  // namespace fragscope
