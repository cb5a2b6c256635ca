#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "program/builtins.h"
#include "program/program.h"
#include "program/scalar.h"

namespace fragscope {

/// One use of a built-in, for its row in the table to turn into primitive operations.
class Expansion {
public:
    Expansion(const Expr& use, std::span<Scalars> arguments) : call(use), arguments_(arguments) {}

    /// An `out` argument starts empty, and is assigned.
    Scalars& operator[](std::size_t index) { return arguments_[index]; }
    /// The argument for the parameter of that name; null if this overload has none.
    [[nodiscard]] const Scalars* named(std::string_view name) const;
    [[nodiscard]] const Type& typeOf(std::size_t index) const { return call.operands[index]->type; }

    /// A value on the way to the result, which half mode rounds: see `Behavior::inHalves`.
    [[nodiscard]] Scalar intermediate(Scalar x) const {
        return {x.builder, squaresInHalves(call) ? x.builder->half(call.site, x.ref) : x.ref};
    }

    /// Computes the result component by component. A scalar argument serves every component.
    void map(Scalar (*function)(Scalar));
    void map(Scalar (*function)(Scalar, Scalar));
    void map(Scalar (*function)(Scalar, Scalar, Scalar));

    const Expr& call;
    Scalars result;

private:
    std::span<Scalars> arguments_;
};

/// The value of a Unary, Binary, Ternary, Construct or Builtin, from all of its operands' values.
[[nodiscard]] Scalars expandOperation(const Expr& expr, std::span<Scalars> operands);
/// `left op right`, with no short circuit.
[[nodiscard]] Scalars expandBinary(Operator op, const Type& leftType, const Scalars& left,
                                   const Type& rightType, const Scalars& right);
/// Whether each component of a call of a built-in has one of its row's hazards.
[[nodiscard]] Scalars expandHazard(const HazardRule& hazard, const Expr& call,
                                   std::span<Scalars> operands);
[[nodiscard]] Scalars constantScalars(Builder& builder, const Type& type,
                                      std::span<const Word> words);

/// With the generic types of its signatures filled in.
[[nodiscard]] std::vector<Overload> overloadsOfRow(BuiltinId id);

inline namespace deferred {
/// One of `desktopBuiltins`, or of WGSL's rows after them.
[[nodiscard]] const Builtin& laterBuiltin(std::size_t place);
}  // namespace deferred

// The parts of the table.
[[nodiscard]] std::span<const Builtin> componentBuiltins();
[[nodiscard]] std::span<const Builtin> vectorBuiltins();
[[nodiscard]] std::span<const Builtin> textureBuiltins();

}  // namespace fragscope
