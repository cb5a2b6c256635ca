#pragma once

// Bytecode before it has registers: a value is named by the index of the node that makes it.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "eval/bytecode.h"
#include "program/scalar.h"

namespace fragscope::eval {

inline constexpr std::uint32_t kNone = UINT32_MAX;

struct Node {
    Code code = Code::Apply;
    Op op = Op::Copy;
    std::uint8_t operandCount = 0;
    bool uniform = false;  // The same for every pixel.
    bool expired = false;  // While lowering: some running lanes may not have passed it.
    bool dead = false;
    std::array<Ref, 4> operands{};
    std::uint32_t target = 0;
    std::uint32_t detail = 0;
    std::uint32_t idleLabel = kNone;
    std::uint32_t cost = 0;
    std::uint32_t listStart = 0;
    std::uint32_t listSize = 0;
};

/// The slots of one variable or temporary. GLSL has no recursion, so they are all static.
struct Region {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
    bool remembered = false;  // A load may be answered by the access before it.
    bool whole = false;   // It is indexed or read from outside, so it needs all its rows, in order.
    bool shared = false;  // A function that is not `main` writes it.
};

struct Label {
    std::uint32_t node = kNone;    // Its Resume; none if nothing was ever parked there.
    std::uint32_t parent = kNone;  // The label that comes after it.
};

/// A function that is not inlined, or `main`: nodes [begin, end).
struct Routine {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

struct Ir {
    std::vector<Node> nodes;
    std::vector<std::uint32_t> lists;
    std::vector<Routine> routines;  // Callees first, and so `main` last.
    std::vector<Label> labels;
    std::vector<Region> regions;
    std::vector<std::uint32_t> regionOfSlot;
    std::vector<std::uint32_t> interfaceSlots;  // By `Variable::id`, as `Bytecode::variableRows`.
    std::vector<HazardCheck> checks;
    std::vector<Word> constantTable;
    std::uint32_t limitWord = 0;  // Of the table: see Variant.
    Watch watch = Watch::Nothing;
    std::vector<std::uint8_t> omitted;
    bool readsQuad = false;
    bool readsIdleLanes = false;

    [[nodiscard]] const Region& regionAt(std::uint32_t slot) const {
        return regions[regionOfSlot[slot]];
    }

    template <typename Visit>
    void forEachOperand(const Node& node, Visit visit) const {
        for (const Ref ref : std::span(node.operands).first(node.operandCount)) visit(ref);
        if (node.code != Code::Observe && node.code != Code::Check) return;
        for (const Ref ref : std::span(lists).subspan(node.listStart, node.listSize)) visit(ref);
    }
};

/// Where a derivative's operand jumps inside the quad, makes it give the slope beside the jump.
void mendJumps(Ir& ir);
/// Marks the nodes that nothing needs as dead, and merges pairs of operations.
void optimize(Ir& ir);
/// Gives every value a row. A tile has at most `maxBlocks`, and fewer if it would outgrow the
/// cache.
[[nodiscard]] Bytecode assemble(Ir ir, std::uint32_t maxBlocks);

}  // namespace fragscope::eval
