#include "eval/rows.h"

#include <algorithm>
#include <utility>

namespace fragscope::eval {
namespace {

bool writesRegion(Code code) { return code >= Code::Store && code <= Code::Fetch; }

/// A value used inside a loop that it was made outside of is needed until that loop ends.
std::vector<Ref> findLastUses(const Ir& ir) {
    std::vector<Ref> lastUses(ir.nodes.size());
    std::vector<Ref> loops;
    for (Ref ref = 0; ref < ir.nodes.size(); ++ref) {
        const Node& node = ir.nodes[ref];
        if (node.code == Code::LoopStart) loops.push_back(ref);
        if (node.code == Code::LoopBack) loops.pop_back();
        if (node.dead) continue;
        ir.forEachOperand(node, [&](Ref operand) {
            const auto loop = std::ranges::upper_bound(loops, operand);
            lastUses[operand] =
                std::max(lastUses[operand], loop == loops.end() ? ref : ir.nodes[*loop].target);
        });
    }
    return lastUses;
}

void placeSlots(const Ir& ir, RowPlan& plan) {
    std::vector<bool> loaded(ir.regionOfSlot.size());
    for (const Node& node : ir.nodes) {
        if (!node.dead && node.code == Code::Load) loaded[node.target] = true;
    }
    for (std::uint32_t slot = 0; slot < loaded.size(); ++slot) {
        plan.ofSlot.push_back(loaded[slot] || ir.regionAt(slot).whole ? plan.varyingCount++
                                                                      : kNone);
    }
}

void shareSlotsWithLoads(const Ir& ir, const std::vector<Ref>& lastUses, RowPlan& plan) {
    // Callees come first, so a call can write a region only if an earlier routine does.
    std::vector<Ref> firstWrite(ir.regions.size(), kNone);
    for (Ref ref = 0; ref < ir.nodes.size(); ++ref) {
        const Node& node = ir.nodes[ref];
        if (node.dead || !writesRegion(node.code)) continue;
        Ref& first = firstWrite[ir.regionOfSlot[node.target]];
        first = std::min(first, ref);
    }
    std::vector<Ref> nextStore(ir.regionOfSlot.size(), kNone);
    std::vector<Ref> nextRegionWrite(ir.regions.size(), kNone);
    for (auto routine = ir.routines.rbegin(); routine != ir.routines.rend(); ++routine) {
        Ref nextCall = kNone;
        for (Ref ref = routine->end; ref-- > routine->begin;) {
            const Node& node = ir.nodes[ref];
            if (node.dead) continue;
            if (node.code == Code::Call) nextCall = ref;
            if (node.code == Code::Store)
                nextStore[node.target] = ref;
            else if (writesRegion(node.code))
                nextRegionWrite[ir.regionOfSlot[node.target]] = ref;
            if (node.code != Code::Load) continue;
            const std::uint32_t region = ir.regionOfSlot[node.target];
            const Ref overwritten =
                std::min({nextStore[node.target], nextRegionWrite[region],
                          firstWrite[region] < routine->begin ? nextCall : kNone});
            if (lastUses[ref] < overwritten) plan.ofNode[ref] = plan.ofSlot[node.target];
        }
    }
}

/// Returns the row after the last that the routine uses.
std::uint32_t placeValues(const Ir& ir, const Routine& routine, const std::vector<Ref>& lastUses,
                          std::uint32_t nextRow, RowPlan& plan) {
    // Linked lists of the values that each node is the last to use.
    std::vector<Ref> firstEnding(routine.end - routine.begin, kNone);
    std::vector<Ref> nextEnding(firstEnding.size(), kNone);
    std::vector<std::uint32_t> freeRows;
    for (Ref ref = routine.begin; ref < routine.end; ++ref) {
        for (Ref ended = firstEnding[ref - routine.begin]; ended != kNone;
             ended = nextEnding[ended - routine.begin]) {
            freeRows.push_back(plan.ofNode[ended]);
        }
        const Node& node = ir.nodes[ref];
        if (node.dead || !givesValue(node.code) || plan.ofNode[ref] != kNone) continue;
        if (node.uniform) {
            plan.ofNode[ref] = plan.uniformCount++;
            continue;
        }
        if (freeRows.empty()) freeRows.push_back(nextRow++);
        plan.ofNode[ref] = freeRows.back();
        freeRows.pop_back();
        nextEnding[ref - routine.begin] =
            std::exchange(firstEnding[lastUses[ref] - routine.begin], ref);
    }
    return nextRow;
}

}  // namespace

RowPlan planRows(const Ir& ir) {
    RowPlan plan;
    plan.ofNode.assign(ir.nodes.size(), kNone);
    const std::vector<Ref>& lastUses = plan.lastUses = findLastUses(ir);
    placeSlots(ir, plan);
    shareSlotsWithLoads(ir, lastUses, plan);

    // A routine's values go above those of everything that it calls.
    plan.slotCount = plan.varyingCount;
    std::vector<std::uint32_t> routineEnds;
    for (const Routine& routine : ir.routines) {
        std::uint32_t firstRow = plan.slotCount;
        for (Ref ref = routine.begin; ref < routine.end; ++ref) {
            if (ir.nodes[ref].code == Code::Call)
                firstRow = std::max(firstRow, routineEnds[ir.nodes[ref].target]);
        }
        routineEnds.push_back(placeValues(ir, routine, lastUses, firstRow, plan));
        plan.varyingCount = std::max(plan.varyingCount, routineEnds.back());
    }
    return plan;
}

}  // namespace fragscope::eval
