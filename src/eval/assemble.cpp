#include <utility>

#include "eval/rows.h"
#ifdef FRAGSCOPE_X86_64
#include "fusion/fusion.h"
#endif

namespace fragscope::eval {
namespace {

/// Wide tiles spread the cost of each instruction, but only while they fit in the second cache.
constexpr std::uint32_t kTileWordBudget = 256 * 1024;

class Assembler {
public:
    Assembler(Ir ir, std::uint32_t maxBlocks) : ir_(std::move(ir)), plan_(planRows(ir_)) {
        code_.blockCount = maxBlocks;
        while (code_.blockCount > 1 &&
               plan_.varyingCount * code_.blockCount * kBlockLanes > kTileWordBudget)
            code_.blockCount /= 2;
        // A spare block keeps rows from all falling in the same few sets of the cache.
        code_.rowWords = (code_.blockCount + (code_.blockCount > 1 ? 1 : 0)) * kBlockLanes;
        code_.uniformWords = plan_.uniformCount * kBlockLanes;
        code_.registerWords = varyingRow(plan_.varyingCount);
    }

    Bytecode run() && {
        positions_.resize(ir_.nodes.size());
        std::uint32_t count = 0;
        for (const bool prologue : {true, false}) {
            for (Ref ref = 0; ref < ir_.nodes.size(); ++ref) {
                if (ir_.nodes[ref].uniform != prologue) continue;
                positions_[ref] = count;
                count += isEmitted(ref) ? 1 : 0;
            }
            if (prologue) ++count;  // Its Return.
        }
        code_.instructions.resize(count, {.code = Code::Return});
        for (Ref ref = 0; ref < ir_.nodes.size(); ++ref) {
            if (isEmitted(ref)) code_.instructions[positions_[ref]] = encode(ref);
        }
        fuseKernels();

        code_.entry = startOf(ir_.routines.back());
        for (const std::uint32_t slot : ir_.interfaceSlots)
            code_.variableRows.push_back(slot == kNone ? kNoRow : slotRow(slot));
        code_.labelCount = static_cast<std::uint32_t>(ir_.labels.size());
        code_.checks = std::move(ir_.checks);
        code_.constantTable = std::move(ir_.constantTable);
        code_.watch = ir_.watch;
        code_.omitted = std::move(ir_.omitted);
        code_.readsQuad = ir_.readsQuad;
        code_.readsIdleLanes = ir_.readsIdleLanes;
        code_.slotRows = plan_.slotCount;
        return std::move(code_);
    }

private:
    [[nodiscard]] std::uint32_t varyingRow(std::uint32_t index) const {
        return code_.uniformWords + index * code_.rowWords;
    }
    [[nodiscard]] std::uint32_t slotRow(std::uint32_t slot) const {
        return varyingRow(plan_.ofSlot[slot]);
    }
    [[nodiscard]] std::uint32_t valueRow(Ref ref) const {
        return ir_.nodes[ref].uniform ? plan_.ofNode[ref] * kBlockLanes
                                      : varyingRow(plan_.ofNode[ref]);
    }

    [[nodiscard]] bool isEmitted(Ref ref) const {
        const Node& node = ir_.nodes[ref];
        return !node.dead &&
               !(node.code == Code::Load && plan_.ofNode[ref] == plan_.ofSlot[node.target]);
    }

    [[nodiscard]] std::uint32_t startOf(const Routine& routine) const {
        Ref ref = routine.begin;
        while (ir_.nodes[ref].uniform) ++ref;
        return positions_[ref];
    }

    [[nodiscard]] std::uint32_t positionOfLabel(std::uint32_t label) const {
        while (ir_.labels[label].node == kNone) label = ir_.labels[label].parent;
        return positions_[ir_.labels[label].node];
    }

    /// A probe runs each instruction too seldom to gain by it.
    void fuseKernels() {
#ifdef FRAGSCOPE_X86_64
        if (isTraced(ir_.watch)) return;
        std::vector<std::optional<fusion::Operation>> operations(code_.instructions.size());
        for (Ref ref = 0; ref < ir_.nodes.size(); ++ref) {
            const Node& node = ir_.nodes[ref];
            if (!isEmitted(ref) || node.uniform) continue;
            const Instruction& instruction = code_.instructions[positions_[ref]];
            if (instruction.code == Code::Store)
                operations[positions_[ref]] = {std::nullopt, instruction.rows};
            if (instruction.code == Code::Apply)
                operations[positions_[ref]] = {node.op, instruction.rows,
                                               positions_[plan_.lastUses[ref]]};
        }
        fusion::FusedCode fused = fusion::fuse(operations, kernels());
        for (const auto& [first, count, kernel] : fused.kernels) {
            code_.instructions[first].kernel = kernel;
            code_.instructions[first].length = static_cast<std::uint16_t>(count);
        }
        code_.fusedCode = std::move(fused.memory);
#endif
    }

    /// Every read leaves its texel in the same four slots, which are loaded at once.
    [[nodiscard]] std::uint8_t usedChannelsOf(Ref read) const {
        std::uint8_t channels = 0;
        for (Ref ref = read + 1, loads = 0; loads < 4; ++ref) {
            const Node& node = ir_.nodes[ref];
            if (node.code != Code::Load || node.target != ir_.nodes[read].target + loads) continue;
            if (!node.dead) channels |= 1U << loads;
            ++loads;
        }
        return channels;
    }

    Instruction encode(Ref ref) {
        const Node& node = ir_.nodes[ref];
        Instruction out{.code = node.code,
                        .target = node.target,
                        .detail = node.detail,
                        .cost = node.cost,
                        .listStart = static_cast<std::uint32_t>(code_.lists.size()),
                        .listSize = node.listSize};
        if (givesValue(node.code)) out.rows.result = valueRow(ref);
        for (std::size_t at = 0; at < node.operandCount; ++at) {
            out.rows.operands[at] = valueRow(node.operands[at]);
            out.rows.varies[at] = ir_.nodes[node.operands[at]].uniform ? 0 : -1;
        }
        if (node.idleLabel != kNone) out.idleJump = positionOfLabel(node.idleLabel);
        for (std::uint32_t at = 0; node.code != Code::ObserveSlots && at < node.listSize; ++at) {
            const std::uint32_t item = ir_.lists[node.listStart + at];
            code_.lists.push_back(endsStretch(node.code) ? item : valueRow(item));
        }
        switch (node.code) {
            case Code::Load:
                out.code = Code::Apply;
                out.rows.operands[0] = slotRow(node.target);
                out.rows.varies[0] = -1;
                [[fallthrough]];
            case Code::Apply: out.kernel = kernels().ops[static_cast<std::size_t>(node.op)]; break;
            case Code::Store:
                out.kernel = kernels().store;
                out.rows.result = slotRow(node.target);
                break;
            case Code::Sample:
                out.channels = usedChannelsOf(ref);
                out.rows.result = slotRow(node.target);
                [[fallthrough]];
            case Code::Gather:
            case Code::Scatter:
            case Code::Extend:
            case Code::Fetch: out.target = slotRow(node.target); break;
            case Code::ObserveSlots: out.detail = slotRow(node.detail); break;
            case Code::LoopBack: out.target = positions_[node.target] + 1; break;
            case Code::Call: out.target = startOf(ir_.routines[node.target]); break;
            default: break;
        }
        return out;
    }

    Ir ir_;
    RowPlan plan_;
    Bytecode code_;
    std::vector<std::uint32_t> positions_;  // By node: its instruction, or else the next.
};

}  // namespace

Bytecode assemble(Ir ir, std::uint32_t maxBlocks) {
    return Assembler(std::move(ir), maxBlocks).run();
}

}  // namespace fragscope::eval
