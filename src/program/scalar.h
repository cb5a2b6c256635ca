#pragma once

// A small language for saying what GLSL's operators and built-ins compute. Arithmetic on a Scalar
// asks its Builder for a primitive operation: the constant folder's computes it at once, and the
// evaluator's writes an instruction.

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "ops/op.h"
#include "program/hazard.h"
#include "program/program.h"

namespace fragscope {

/// A Builder's own name for a value.
using Ref = std::uint32_t;

enum class Axis : std::uint8_t { X, Y, Z };

/// In place of a filtered colour: one channel of the four texels that a linear filter would blend.
enum class Gather : std::uint8_t { None, Red, Green, Blue, Alpha };

struct TextureRead {
    bool wholeTexels = false;  // texelFetch: the coordinates and the level are integers.
    Ref sampler = 0;
    Ref x = 0;
    Ref y = 0;
    Ref level = 0;
    std::optional<Ref> z{};          // Unless the sampler is flat.
    std::optional<Ref> reference{};  // Of a shadow sampler.
    std::array<Ref, 3> offset{};     // Constants, from -8 to 7.
    Gather gather = Gather::None;
    bool readsQuad = false;  // Its level comes from how the coordinates change across the quad.
};

class Builder {
public:
    virtual ~Builder() = default;
    virtual Ref constant(Word word) = 0;
    virtual Ref apply(Op op, std::array<Ref, 4> operands) = 0;

    // A constant expression needs none of these.
    /// In half mode, the nearest binary16 to a value that `site` computes.
    virtual Ref half(SiteId /*site*/, Ref value) { return value; }
    virtual void hazard(HazardKind /*kind*/, Ref /*condition*/) {}
    virtual Ref derivative(Axis /*axis*/, Ref value) { return value; }
    /// The derivative that picks a mipmap level, which drivers take once for a whole quad.
    virtual Ref levelDerivative(Axis /*axis*/, Ref value) { return value; }
    /// Is shown how many texels those derivatives come to, and gives the number to go by.
    virtual Ref texelsCrossed(Ref texels) { return texels; }
    virtual Ref textureSize(Axis /*axis*/, Ref sampler, Ref /*level*/) { return sampler; }
    /// The channels are floats, even those of an integer texture.
    virtual std::array<Ref, 4> texture(const TextureRead& /*read*/) { return {}; }
};

/// Computes at once: its name for a value is the value's bits.
class FoldingBuilder final : public Builder {
public:
    Ref constant(Word word) override { return word; }
    Ref apply(Op op, std::array<Ref, 4> operands) override { return applyOp(op, operands); }
};

struct Scalar {
    Builder* builder = nullptr;
    Ref ref = 0;
    Base base = Base::Float;

    /// A constant of this one's kind.
    [[nodiscard]] Scalar like(double number) const;
    /// The same bits as another kind.
    [[nodiscard]] Scalar as(Base other) const { return {builder, ref, other}; }
    /// The value, converted as a constructor does.
    [[nodiscard]] Scalar to(Base other) const;
};

using Scalars = std::vector<Scalar>;

/// Either a Scalar, or a number that takes the kind of the Scalar beside it.
struct Operand {
    Operand(Scalar given) : scalar(given) {}
    Operand(double given) : number(given) {}

    Scalar scalar;
    double number = 0;
};

/// The result has the kind of `a`.
Scalar apply(Op op, Scalar a);
Scalar apply(Op op, Scalar a, Scalar b);
Scalar apply(Op op, Scalar a, Scalar b, Scalar c);

Scalar operator+(const Operand& a, const Operand& b);
Scalar operator-(const Operand& a, const Operand& b);
Scalar operator*(const Operand& a, const Operand& b);
Scalar operator/(const Operand& a, const Operand& b);
Scalar operator&(const Operand& a, const Operand& b);
Scalar operator|(const Operand& a, const Operand& b);
Scalar operator^(const Operand& a, const Operand& b);
Scalar operator<<(const Operand& a, const Operand& b);
Scalar operator>>(const Operand& a, const Operand& b);
Scalar operator<(const Operand& a, const Operand& b);
Scalar operator<=(const Operand& a, const Operand& b);
Scalar operator>(const Operand& a, const Operand& b);
Scalar operator>=(const Operand& a, const Operand& b);
Scalar operator-(Scalar a);
Scalar operator~(Scalar a);

Scalar equal(const Operand& a, const Operand& b);
Scalar select(Scalar condition, const Operand& ifTrue, const Operand& ifFalse);
Scalar minimum(const Operand& a, const Operand& b);
Scalar maximum(const Operand& a, const Operand& b);
Scalar clampBetween(Scalar x, const Operand& low, const Operand& high);
Scalar absolute(Scalar x);
Scalar dotProduct(const Scalars& a, const Scalars& b);
Scalar lengthOf(const Scalars& vector);
/// `booleans` is not empty.
Scalar anyOf(const Scalars& booleans);
Scalar allOf(const Scalars& booleans);

void hazardIf(Scalar condition, HazardKind kind);

}  // namespace fragscope
