#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "program/program.h"

namespace fragscope {

/// How much a stage asks of a driver, from its text alone.
class Workload {
public:
    struct Size {
        double nodes = 0;       // With every call inlined.
        double cost = 0;        // Nodes evaluated for one pixel, at most.
        double branches = 0;    // `if`s and `case`s, with every call inlined.
        double loops = 0;       // Outermost ones that are too long to unroll, likewise.
        double iterations = 0;  // For one pixel, at most.
    };

    explicit Workload(const Program& program, bool half = false);

    [[nodiscard]] Size total() const { return total_; }
    [[nodiscard]] bool hasLoops() const { return hasLoops_; }
    /// Whether a pixel depends on its neighbours, through a derivative or a texture read.
    [[nodiscard]] bool readsQuad() const { return readsQuad_; }
    /// The most binary operators in a row.
    [[nodiscard]] std::uint32_t longestChain() const { return longestChain_; }
    /// A rough guess at how long a software driver takes to compile it on a desktop. It is 0 if
    /// `renderer` names none.
    [[nodiscard]] double compileSeconds(std::string_view renderer) const;
    /// The most iterations of a loop like `for (int i = 0; i < 4; i++)`, if they are few.
    [[nodiscard]] std::optional<int> countOf(const Stmt& loop) const;

private:
    Size measure(const Expr* expr);
    Size measure(const Stmt* stmt);

    bool half_;
    std::vector<std::uint32_t> writesByVariable_;
    std::vector<Size> sizeByFunction_;
    Size total_;
    double writtenArrayScalars_ = 0;
    bool hasLoops_ = false;
    bool readsQuad_ = false;
    std::uint32_t longestChain_ = 0;
};

}  // namespace fragscope
