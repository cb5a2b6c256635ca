// Four samples cannot tell a jump from a steep slope. So each value that comes from `floor`,
// `fract` or an angle gets a twin, computed as if the whole quad were on the same side of every
// seam as its first lane. A derivative that is far larger than its twin's was taken across a jump.
// One that is not, as of `abs(fract(x) - 0.5)`, shows that the seam has closed again.

#include <numbers>

#include "eval/ir.h"

namespace fragscope::eval {
namespace {

/// A jump is this many times what the twin changes by across the quad,
constexpr double kLeastJumpOverSlope = 3;
/// and this share of the value, or noise would seem to jump at its cells' flat borders.
constexpr double kLeastJumpOverValue = 1.0 / 64;
/// In a texture's coordinate, it makes a pixel cross this many times the texels: two levels' worth.
constexpr double kLeastJumpInTexels = 4;

bool picksLevel(const Node& node) {
    return node.code == Code::Derivative && (node.detail & kForLevel) != 0;
}

bool makesSeam(const Node& node) {
    return node.code == Code::Apply && !node.uniform &&
           (node.op == Op::Floor || node.op == Op::RoundEven || node.op == Op::Fract ||
            node.op == Op::Angle);
}

bool loadsSlot(Code code) { return code == Code::Load || code == Code::Gather; }
bool storesSlot(Code code) { return code == Code::Store || code == Code::Scatter; }

/// Copies the nodes, with each twin after its own.
class Mender final : public Builder {
public:
    explicit Mender(Ir& ir)
        : ir_(ir),
          old_(std::move(ir.nodes)),
          seamed_(old_.size()),
          twinRegions_(ir.regions.size(), kNone),
          moved_(old_.size(), kNone),
          twins_(old_.size(), kNone) {
        ir.nodes.clear();
    }

    void run() {
        // A loop or a routine may load what a later node stores.
        while (spreadSeams()) {
        }
        std::vector<Ref> starts;
        for (Ref ref = 0; ref < old_.size(); ++ref) {
            starts.push_back(static_cast<Ref>(ir_.nodes.size()));
            copy(ref);
        }
        starts.push_back(static_cast<Ref>(ir_.nodes.size()));
        for (Node& node : ir_.nodes) {
            if (node.code == Code::LoopStart || node.code == Code::LoopBack)
                node.target = starts[node.target];
        }
        for (Label& label : ir_.labels) {
            if (label.node != kNone) label.node = starts[label.node];
        }
        for (Routine& routine : ir_.routines)
            routine = {starts[routine.begin], starts[routine.end]};
    }

    Ref constant(Word word) override {
        return add({.code = Code::Constant, .uniform = true, .target = word});
    }
    Ref apply(Op op, std::array<Ref, 4> operands) override {
        Node node{.op = op,
                  .operandCount = static_cast<std::uint8_t>(operandCount(op)),
                  .uniform = true,
                  .operands = operands};
        ir_.forEachOperand(node, [&](Ref each) { node.uniform &= ir_.nodes[each].uniform; });
        return add(node);
    }

private:
    /// Returns whether another region turned out to need a twin.
    bool spreadSeams() {
        bool grew = false;
        for (Ref ref = 0; ref < old_.size(); ++ref) {
            const Node& node = old_[ref];
            if (node.code == Code::Apply || picksLevel(node)) {
                seamed_[ref] = makesSeam(node);
                ir_.forEachOperand(node, [&](Ref each) { seamed_[ref] |= seamed_[each]; });
            } else if (loadsSlot(node.code)) {
                seamed_[ref] = twinSlotOf(node.target) != kNone;
            } else if (storesSlot(node.code) && seamed_[node.operands[node.operandCount - 1]] &&
                       twinSlotOf(node.target) == kNone) {
                addTwinRegion(ir_.regionOfSlot[node.target]);
                grew = true;
            }
        }
        return grew;
    }

    void addTwinRegion(std::uint32_t region) {
        const auto first = static_cast<std::uint32_t>(ir_.regionOfSlot.size());
        const std::uint32_t size = ir_.regions[region].size;
        ir_.regionOfSlot.resize(first + size, static_cast<std::uint32_t>(ir_.regions.size()));
        ir_.regions.push_back({first, size});
        twinRegions_[region] = first;
    }

    [[nodiscard]] std::uint32_t twinSlotOf(std::uint32_t slot) const {
        const std::uint32_t first = twinRegions_[ir_.regionOfSlot[slot]];
        return first == kNone ? kNone : first + slot - ir_.regionAt(slot).first;
    }

    Ref add(const Node& node) {
        ir_.nodes.push_back(node);
        return static_cast<Ref>(ir_.nodes.size() - 1);
    }
    Scalar addOverQuad(Code code, std::uint32_t detail, Scalar value) {
        return {this,
                add({.code = code, .operandCount = 1, .operands = {value.ref}, .detail = detail})};
    }
    Scalar leadOf(Scalar value) { return addOverQuad(Code::Lead, 0, value); }

    void copy(Ref ref) {
        Node node = old_[ref];
        Node twin = node;
        for (std::size_t at = 0; at < node.operandCount; ++at) {
            // A twin is in the same element of its array as its own value is.
            const bool isOffset =
                at == 0 && (node.code == Code::Gather || node.code == Code::Scatter);
            twin.operands[at] = (isOffset ? moved_ : twins_)[node.operands[at]];
            node.operands[at] = moved_[node.operands[at]];
        }
        if (node.code == Code::Observe || node.code == Code::Check) {
            for (Ref& each : std::span(ir_.lists).subspan(node.listStart, node.listSize))
                each = moved_[each];
        }
        const Scalar operand{this, node.operands[0]};
        const Scalar twinOperand{this, twin.operands[0]};
        if (node.code == Code::TexelsCrossed) {
            const Scalar jumps = operand > maximum(twinOperand, 0.5) * kLeastJumpInTexels;
            moved_[ref] = twins_[ref] = mendedIf(jumps, node.target, twinOperand, operand);
            return;
        }
        moved_[ref] = twins_[ref] = add(node);
        if (node.code == Code::Derivative && twinOperand.ref != operand.ref) {
            mendDerivative(ref, twinOperand);
        } else if (node.code == Code::Apply && seamed_[ref]) {
            twins_[ref] = twinOfOperation(twin).ref;
        } else if ((loadsSlot(node.code) || storesSlot(node.code)) &&
                   twinSlotOf(node.target) != kNone) {
            twin.target = twinSlotOf(node.target);
            if (node.code == Code::Gather || node.code == Code::Scatter)
                ir_.regions[ir_.regionOfSlot[twin.target]].whole = true;
            twins_[ref] = add(twin);
        }
    }

    Scalar twinOfOperation(const Node& twin) {
        if (twin.op == Op::Fract) {
            const Scalar x{this, twin.operands[0]};
            return x - leadOf(fragscope::apply(Op::Floor, x));
        }
        const Scalar value{this, add(twin)};
        if (!makesSeam(twin)) return value;
        if (twin.op != Op::Angle) return leadOf(value);
        // `atan(y, x)` jumps by a turn, and `atan(y / x)` by half of one.
        const Scalar halfTurns = (value - leadOf(value)) * std::numbers::inv_pi;
        return value - fragscope::apply(Op::RoundEven, halfTurns) * std::numbers::pi;
    }

    void mendDerivative(Ref ref, Scalar twin) {
        const Node& node = old_[ref];
        const Scalar taken{this, moved_[ref]};
        // Where a neighbour is elsewhere in the code, there is another hazard to report.
        const Scalar diverges{this, add({.code = Code::Divergent, .detail = node.detail}),
                              Base::Bool};
        const Scalar slope =
            select(diverges, taken, addOverQuad(Code::Derivative, node.detail, twin));
        if (picksLevel(node)) {
            twins_[ref] = slope.ref;
            return;
        }
        const Scalar across = addOverQuad(Code::Derivative, node.detail ^ 1U, twin);
        const Scalar least = maximum((absolute(slope) + absolute(across)) * kLeastJumpOverSlope,
                                     absolute(twin) * kLeastJumpOverValue);
        moved_[ref] = twins_[ref] = mendedIf(absolute(taken) > least, node.target, slope, taken);
    }

    Ref mendedIf(Scalar jumps, SiteId site, Scalar mended, Scalar usual) {
        if (mended.ref == usual.ref) return usual.ref;
        const Ref limit = add({.code = Code::Uniform, .uniform = true, .target = ir_.limitWord});
        return select(jumps & (Scalar{this, limit, Base::Int} > site), mended, usual).ref;
    }

    Ir& ir_;
    std::vector<Node> old_;
    std::vector<std::uint8_t> seamed_;        // By old node: whether it has a twin.
    std::vector<std::uint32_t> twinRegions_;  // By old region: its twin's first slot, or kNone.
    std::vector<Ref> moved_;                  // By old node: its value now.
    std::vector<Ref> twins_;                  // The same, if it has no twin.
};

}  // namespace

void mendJumps(Ir& ir) { Mender(ir).run(); }

}  // namespace fragscope::eval
