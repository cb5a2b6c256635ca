#pragma once

// Many expressions in one shader, four rows each, because compiling is most of what a comparison
// costs. Operands come from pools of seeded numbers in uniforms, which no compiler can fold.

#include <set>
#include <string>
#include <vector>

#include "driver/comparison.h"
#include "driver/subject.h"
#include "program/builtins.h"

namespace fragscope {

class Batch {
public:
    /// A value of a basic type from a pool (see batch.cpp). Each `slot` draws its own numbers.
    [[nodiscard]] std::string operand(const Type& type, const std::string& pool, std::size_t slot);
    /// `setup` is statements that come before `expression`.
    void add(const Type& type, const std::string& expression, Tolerance tolerance = {},
             const std::string& setup = "");

    [[nodiscard]] std::size_t size() const { return cases_.size(); }
    /// `declarations` go at file scope.
    [[nodiscard]] Subject subject(const std::string& declarations = "") const;
    /// Expects the CPU to agree with the driver on the original text, and with itself
    /// between a frame and a probe.
    void expectAgreement(const Subject& subject) const;
    /// Does that and starts afresh, once there are `atLeast` cases.
    void flush(std::size_t atLeast = 1);

private:
    struct Case {
        std::string code;
        Tolerance tolerance;
    };

    std::vector<Case> cases_;
    std::set<std::string> pools_;
    std::set<std::string> loads_;
};

/// Those of GLSL ES 3.00.
[[nodiscard]] std::vector<const Overload*> modernOverloads();
[[nodiscard]] bool takesSampler(const Overload& overload);

/// Every scalar and vector type of one base, and for floats every matrix if asked.
[[nodiscard]] std::vector<Type> typesOf(Base base, bool matrices = false);

}  // namespace fragscope
