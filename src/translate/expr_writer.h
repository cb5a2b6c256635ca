#pragma once

#include <functional>
#include <map>
#include <set>

#include "translate/code.h"
#include "translate/effects.h"
#include "translate/names.h"

namespace fragscope::wgsl {

[[nodiscard]] bool isFinite(const Type& type, std::span<const Word> value);
/// The one `out` or `inout` parameter of a function that returns nothing, if it has just one. In
/// WGSL the function returns it. All other such parameters become pointers.
[[nodiscard]] const Variable* returnedParameter(const Function& function);

/// What the stages of one module gather as they are written.
struct ModuleNeeds {
    std::string refusal;                         // The first thing that WGSL has no way to say.
    std::map<std::string, std::string> helpers;  // Functions of our own, by name.
};

/// Writes GLSL's expressions in WGSL, with the same values in the same order. An assignment is no
/// expression there, so what an expression changes goes into statements that come before it.
class ExprWriter {
public:
    ExprWriter(const Shader& shader, const Program& program, ModuleNames& names,
               ModuleNeeds& needs);

    /// As one expression, with no statement before it and no function of our own. `rename` gives
    /// the text for any variable that it likes. Empty if it cannot be written so.
    [[nodiscard]] std::string formula(
        const Expr& expr, std::function<std::optional<std::string>(const Variable&)> rename);

protected:
    /// Something to store to. Its indices have been worked out.
    struct Place {
        Code whole;                           // Without its swizzle.
        Type type;                            // Of that.
        std::vector<std::uint8_t> swizzle{};  // Empty unless it has several components.
        bool usesColors = false;
        bool holdsNumber = false;
    };

    // write_expressions.cpp
    Code value(const Expr& expr);
    /// As `value`, even if a macro names it.
    Code spelledOut(const Expr& expr);
    /// Adds the statements that do what it does, with no value.
    void effect(const Expr& expr);
    /// With a `sink`, such as `return `, it may put its value there by an `if`, and give nothing.
    std::optional<Code> choice(const Expr& expr, const std::string& sink = "");
    /// Runs `write`, and gives the statements that it added, which are then not in `before_`.
    Lines apart(const std::function<void()>& write);
    Code literal(const Type& type, std::span<const Word> words);
    void refuse(const std::string& reason);
    /// As `ModuleNames::of`, but with u32 for bool, which a buffer cannot hold.
    [[nodiscard]] std::string bufferTypeOf(Type type) const;
    [[nodiscard]] static bool isPointer(const Variable& variable);

    const Shader& shader_;
    const Program& program_;
    ModuleNames& names_;
    ModuleNeeds& needs_;
    const Effects effects_;
    Lines before_;
    std::set<const Variable*> constants_;  // Those that are `const` in WGSL too.
    std::set<const StructType*> inBuffers_;
    std::set<const Variable*> mainsLocals_;  // Outputs that only `main` names.
    std::map<const Expr*, std::string> macroNames_;
    std::map<const Variable*, std::string> prefixes_;  // Of uniforms that have become members.
    std::map<std::string, int> temporaries_;           // How many of each name the function has.
    /// The next store to all of it is its declaration, and starts with `declaringWord_`.
    const Variable* declaring_ = nullptr;
    std::string declaringWord_;

private:
    // write_expressions.cpp
    std::string temporaryName(const std::string& like);
    /// Puts it in a `let`, which goes at the end of `before_` or else at `position`.
    Code kept(const Code& code, const std::string& like = "held",
              std::optional<std::size_t> position = {});
    Code repeatable(const Code& code);
    /// One for each operand, from `write` or else `value`, such that they are worked out in order.
    std::vector<Code> operands(const Expr& expr,
                               const std::function<Code(std::size_t)>& write = nullptr);
    [[nodiscard]] bool startsLine(Span before, Span at) const;
    Code variable(const Variable& variable);
    Code access(const Expr& expr);
    [[nodiscard]] std::string lettersOf(const Expr& swizzle) const;
    [[nodiscard]] bool holdsNumber(const Expr& place) const;
    void addBranches(const Code& test, const Lines& ifTrue, const Lines& ifFalse);

    // write_operators.cpp
    Code unary(const Expr& expr);
    Code chain(const Expr& last);
    Code link(const Expr& expr, Code left);
    Code logical(const Expr& expr, const Code& left);
    Code operation(const Expr& expr, Code left, Code right);
    /// Of an assignment's or a Binary's operands, the right of which has been `fitted`.
    Code arithmetic(const Expr& expr, Code left, const Code& right);
    [[nodiscard]] bool needsRemainder(const Expr& expr) const;
    Code equality(Operator op, const Type& type, const Code& left, const Code& right);
    Code byColumn(Operator op, const Type& leftType, Code left, const Type& rightType, Code right);
    /// Gives the right operand the type that WGSL wants for it.
    Code fitted(const Expr& expr, const Type& result, Code right);
    /// If its operands are constants for which WGSL refuses it: its value, or nothing once one of
    /// them has been made a variable.
    std::optional<Code> avoidConstFault(const Expr& expr, std::span<Code> operands, bool isFaulty);

    // write_constructors.cpp
    Code construct(const Expr& expr);
    Code converted(const Code& code, const Type& type, Base base);
    Code splat(const Code& code, const Type& type, int rows);
    /// The first `count` scalars of the operands, as scalars and vectors.
    std::vector<Code> leadingScalars(const Expr& expr, const std::vector<Code>& codes, bool singly);
    Code constructMatrix(const Expr& expr, const std::vector<Code>& codes);

    // write_stores.cpp
    /// `during` is what runs between finding the place and the last use of it.
    Place place(const Expr& target, const Expr& during);
    [[nodiscard]] static Code read(const Place& place);
    void store(const Place& place, Code code);
    Code assignment(const Expr& expr, bool wantsValue);
    Code increment(const Expr& expr, bool wantsValue);
    [[nodiscard]] bool passesOwnAddress(const Expr& call, std::size_t index) const;
    Code call(const Expr& expr, bool wantsValue);

    // write_builtins.cpp
    Code builtin(const Expr& expr);
    Code builtinWithOutput(const Expr& expr);
    std::optional<Code> builtinOfOtherShape(const Expr& expr, std::vector<Code>& codes);
    Code filledIn(std::string_view pattern, const Expr& expr, std::vector<Code> codes);
    Code modulo(const Type& type, std::vector<Code> codes);
    Code inverse(const Type& type, const Code& matrix);

    // write_textures.cpp
    Code textureCall(const Expr& expr);
    std::vector<Code> coordinates(const Expr& expr, const Code& given);

    std::function<std::optional<std::string>(const Variable&)> rename_;  // Only for a formula.
};

}  // namespace fragscope::wgsl
