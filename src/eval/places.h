#pragma once

#include <optional>
#include <unordered_map>

#include "eval/ir_builder.h"
#include "eval/survey.h"
#include "program/shader.h"

namespace fragscope::eval {

/// Where a value, or a part of one, can be read and perhaps written.
struct Place {
    enum class Space : std::uint8_t { Slots, Table, Constants, Computed };

    Space space = Space::Slots;
    Type type;
    std::uint32_t first = 0;         // Index of its first scalar in that space,
    std::optional<Scalar> offset{};  // plus this, which may differ from pixel to pixel.
    std::optional<std::array<std::uint8_t, 4>> swizzle{};
    /// If not zero, each slot has a twin this far on, which is true until the slot is written.
    std::uint32_t unsetDistance = 0;
    const std::vector<Word>* constants = nullptr;
    Scalars computed{};

    [[nodiscard]] std::uint32_t indexOf(std::uint32_t scalar) const {
        return first + (swizzle ? (*swizzle)[scalar] : scalar);
    }
};

/// Gives variables their slots, and reads and writes them.
class Places {
public:
    Places(const Shader& shader, const Program& program, const Survey& survey, IrBuilder& builder);

    [[nodiscard]] Place of(const Variable& variable);
    /// The same slots each time that it is asked for the same owner.
    [[nodiscard]] Place temporary(const void* owner, const Type& type);
    [[nodiscard]] static Place of(const Expr& expr, Scalars value);

    /// For a Member or a Swizzle.
    [[nodiscard]] static Place part(Place whole, const Expr& access);
    /// Clamps the index, and names the hazard.
    [[nodiscard]] Place element(Place whole, const Expr& access, Scalar index);

    [[nodiscard]] Scalars read(const Place& place);
    void write(const Place& place, const Scalars& value);
    /// What was never written in `from` counts as never written in `to`.
    void copy(const Place& from, const Place& to);
    /// Zeroes it, as WebGL does, and marks it as not yet written.
    void clear(const Place& place);
    /// Names the hazard of reading what was never written. A vector must be written in full,
    /// unless `partly` will do; a struct or an array may always be passed on half filled.
    void expectWritten(const Place& place, bool partly,
                       HazardKind kind = HazardKind::UninitializedRead);
    void forget(const Variable& variable);

private:
    void makeIndexable(Place& place, const Expr& access);

    const Shader& shader_;
    const Survey& survey_;
    IrBuilder& builder_;
    std::vector<std::uint32_t> variableSlots_;
    /// A temporary's first slot, or where a constant array starts in the table.
    std::unordered_map<const void*, std::uint32_t> starts_;
};

}  // namespace fragscope::eval
