#include <utility>

#include "eval/ir.h"

namespace fragscope::eval {
namespace {

/// A Store is needed only if some needed Load reads its slot, or its region is kept whole.
void removeUnneeded(Ir& ir) {
    std::vector<Ref> lastStore(ir.regionOfSlot.size(), kNone);
    std::vector<Ref> previousStore(ir.nodes.size(), kNone);
    std::vector<Ref> work;
    const auto need = [&](Ref ref) {
        if (std::exchange(ir.nodes[ref].dead, false)) work.push_back(ref);
    };
    for (Ref ref = 0; ref < ir.nodes.size(); ++ref) {
        Node& node = ir.nodes[ref];
        if (std::exchange(node.dead, true)) continue;
        if (node.code == Code::Store && !ir.regionAt(node.target).whole) {
            previousStore[ref] = std::exchange(lastStore[node.target], ref);
        } else if (!givesValue(node.code)) {
            need(ref);
        }
    }
    while (!work.empty()) {
        const Node& node = ir.nodes[work.back()];
        work.pop_back();
        ir.forEachOperand(node, need);
        if (node.code != Code::Load) continue;
        for (Ref store = std::exchange(lastStore[node.target], kNone); store != kNone;
             store = previousStore[store])
            need(store);
    }
}

/// `outer`, with `inner` as operand `position`, is `merged` on the inner operands and then the
/// rest.
struct Merge {
    Op outer;
    std::uint8_t position;
    Op inner;
    Op merged;
};

constexpr Merge kMerges[] = {
    {Op::Add, 0, Op::Multiply, Op::MultiplyAdd},
    {Op::Add, 1, Op::Multiply, Op::MultiplyAdd},
    {Op::MultiplyAdd, 2, Op::Multiply, Op::SumOfProducts},
    {Op::Subtract, 1, Op::Multiply, Op::SubtractProduct},
    {Op::Subtract, 0, Op::Multiply, Op::MultiplySubtract},
    {Op::SubtractProduct, 2, Op::Multiply, Op::DifferenceOfProducts},
    {Op::Multiply, 0, Op::Subtract, Op::DifferenceTimes},
    {Op::Multiply, 1, Op::Subtract, Op::DifferenceTimes},
    {Op::Divide, 0, Op::Subtract, Op::DifferenceOver},
    {Op::Abs, 0, Op::Subtract, Op::AbsDifference},
    {Op::Subtract, 0, Op::Abs, Op::AbsMinus},
    {Op::Subtract, 0, Op::AbsDifference, Op::AbsDifferenceMinus},
    {Op::MaxNumber, 0, Op::AbsDifferenceMinus, Op::Excess},
    {Op::Subtract, 0, Op::Length2, Op::Length2Minus},
    {Op::Subtract, 0, Op::Length3, Op::Length3Minus},
    {Op::MinNumber, 0, Op::MaxNumber, Op::ClampNumbers},
};

void mergeOperations(Ir& ir) {
    std::vector<std::uint32_t> uses(ir.nodes.size());
    for (const Node& node : ir.nodes) {
        if (!node.dead) ir.forEachOperand(node, [&](Ref operand) { ++uses[operand]; });
    }
    Ref stretchStart = 0;  // Merging across stretches could move work into a loop.
    for (Ref ref = 0; ref < ir.nodes.size(); ++ref) {
        Node& node = ir.nodes[ref];
        if (endsStretch(node.code)) stretchStart = ref;
        if (node.dead || node.uniform || node.code != Code::Apply) continue;
        for (const Merge& merge : kMerges) {
            if (merge.outer != node.op) continue;
            const Ref innerRef = node.operands[merge.position];
            Node& inner = ir.nodes[innerRef];
            if (inner.code != Code::Apply || inner.op != merge.inner || inner.uniform ||
                uses[innerRef] != 1 || innerRef < stretchStart)
                continue;
            std::array<Ref, 4> operands = inner.operands;
            std::uint8_t count = inner.operandCount;
            for (std::uint8_t at = 0; at < node.operandCount; ++at) {
                if (at != merge.position) operands[count++] = node.operands[at];
            }
            node.op = merge.merged;
            node.operands = operands;
            node.operandCount = count;
            inner.dead = true;
        }
    }
}

}  // namespace

void optimize(Ir& ir) {
    removeUnneeded(ir);
    mergeOperations(ir);
}

}  // namespace fragscope::eval
