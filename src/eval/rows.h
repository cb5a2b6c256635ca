#pragma once

#include "eval/ir.h"

namespace fragscope::eval {

/// Which row holds each value and each slot. Uniform and varying rows are counted apart.
struct RowPlan {
    std::vector<std::uint32_t> ofNode;
    std::vector<std::uint32_t> ofSlot;
    std::vector<Ref> lastUses;  // By node: the last that needs its value.
    std::uint32_t uniformCount = 0;
    std::uint32_t varyingCount = 0;
    std::uint32_t slotCount = 0;  // Of the varying rows, the first.
};

/// Values share rows as soon as they can, which keeps a tile in the cache. A Load gets its slot's
/// own row if nothing writes the slot while the value is needed.
[[nodiscard]] RowPlan planRows(const Ir& ir);

}  // namespace fragscope::eval
