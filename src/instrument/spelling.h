#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "program/program.h"

namespace fragscope {

/// The parts, end to end. Unlike `+`, it takes views.
[[nodiscard]] std::string glslText(std::initializer_list<std::string_view> parts);
/// `12u`.
[[nodiscard]] std::string glslUint(std::uint32_t number);
/// A scalar, a vector or a matrix with exactly these bits.
[[nodiscard]] std::string glslConstant(const Type& type, std::span<const Word> value);
/// One scalar of the value called `name`: `v3[1].m0[2]`.
[[nodiscard]] std::string glslScalar(const Type& type, std::string name, std::uint32_t scalar);
/// A `uint` with the bits of a Word, from a scalar; and the reverse.
[[nodiscard]] std::string glslBits(Base base, std::string_view scalar);
[[nodiscard]] std::string glslFromBits(Base base, std::string_view bits);
[[nodiscard]] bool holdsSampler(const Type& type);

/// Names the things of one stage by number, so that none meets a reserved word, another scope's
/// name or the other stage's. It also collects the small functions that the printed code calls.
class GlslSpelling {
public:
    explicit GlslSpelling(const Program& program);

    [[nodiscard]] std::string nameOf(const Variable& variable) const;
    [[nodiscard]] std::string nameOf(const Function& function) const;
    /// The name of a built-in output, or `otherwise` if the author's code never names it.
    [[nodiscard]] std::string outputOr(SystemValue system, const char* otherwise) const;
    /// As in a constructor.
    [[nodiscard]] std::string nameOf(const Type& type) const;
    /// `highp sampler2D name`, `vec3[4] name`.
    [[nodiscard]] std::string declare(const Type& type, std::string_view name) const;
    [[nodiscard]] std::string structs() const;

    /// As `glslConstant`, of a struct or an array too.
    [[nodiscard]] std::string constant(const Type& type, std::span<const Word> value) const;
    [[nodiscard]] std::string zeroOf(const Type& type);
    /// Adds a function's or a variable's definition to `helpers`, unless it is there.
    void require(std::string definition);
    [[nodiscard]] std::string helpers() const;

private:
    const Program& program_;
    std::string_view stage_;
    std::vector<std::string> helpers_;
};

}  // namespace fragscope
