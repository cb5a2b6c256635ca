// Four samples cannot tell a jump from a steep slope. So each value that comes from `floor`,
// `fract` or an angle gets two twins, computed as if the whole quad were on one side of each seam,
// and on the other. Where a seam has closed again, as in `abs(fract(x) - 0.5)` or in noise, a
// derivative lies between its twins'. One that is far larger than both was taken across a jump.

#include <numbers>

#include "eval/ir.h"

namespace fragscope::eval {
namespace {

/// A jump is this many times what a twin changes by across the quad,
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

/// Copies the nodes, with the twins after their own.
class Mender final : public Builder {
public:
    explicit Mender(Ir& ir)
        : ir_(ir),
          old_(std::move(ir.nodes)),
          seamed_(old_.size()),
          twinRegions_(ir.regions.size(), kNone),
          moved_(old_.size(), kNone),
          twins_(old_.size()) {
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
    /// Returns whether another region turned out to need twins.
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
        const std::uint32_t size = 2 * ir_.regions[region].size;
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

    void copy(Ref ref) {
        const Node& old = old_[ref];
        Node node = old;
        for (std::size_t at = 0; at < node.operandCount; ++at)
            node.operands[at] = moved_[old.operands[at]];
        if (node.code == Code::Observe || node.code == Code::Check) {
            for (Ref& each : std::span(ir_.lists).subspan(node.listStart, node.listSize))
                each = moved_[each];
        }
        Ref value = node.code == Code::TexelsCrossed ? node.operands[0] : add(node);
        if (node.code == Code::TexelsCrossed && seamed_[old.operands[0]]) {
            value = mendedTexels(old, {this, value});
        } else if (node.code == Code::Derivative && !picksLevel(node) && seamed_[old.operands[0]]) {
            value = mendedDerivative(old, {this, value});
        }
        moved_[ref] = value;

        const bool hasTwins =
            storesSlot(node.code) ? twinSlotOf(node.target) != kNone : seamed_[ref];
        for (const std::uint32_t side : {0, 1})
            twins_[ref][side] = hasTwins ? addTwin(ref, side) : value;
    }

    Ref addTwin(Ref ref, std::uint32_t side) {
        Node twin = old_[ref];
        // A twin is in the same element of its array as its own value is.
        const bool isIndexed = twin.code == Code::Gather || twin.code == Code::Scatter;
        for (std::size_t at = 0; at < twin.operandCount; ++at) {
            const Ref operand = twin.operands[at];
            twin.operands[at] = isIndexed && at == 0 ? moved_[operand] : twins_[operand][side];
        }
        if (twin.code == Code::Apply) return twinOfOperation(twin, side).ref;
        if (twin.code == Code::Derivative) return slopeOf(old_[ref], {this, moved_[ref]}, side).ref;
        twin.target = twinSlotOf(twin.target) + side * ir_.regionAt(twin.target).size;
        if (isIndexed) ir_.regions[ir_.regionOfSlot[twin.target]].whole = true;
        return add(twin);
    }

    Scalar twinOfOperation(const Node& twin, std::uint32_t side) {
        const auto leadOf = [&](Scalar value) { return addOverQuad(Code::Lead, side, value); };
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

    [[nodiscard]] Scalar twinOperandOf(const Node& old, std::uint32_t side) {
        return {this, twins_[old.operands[0]][side]};
    }

    /// Where a neighbour is elsewhere in the code it is just `taken`, which has its own hazard.
    Scalar slopeOf(const Node& derivative, Scalar taken, std::uint32_t side) {
        const Scalar diverges{this, add({.code = Code::Divergent, .detail = derivative.detail}),
                              Base::Bool};
        return select(
            diverges, taken,
            addOverQuad(Code::Derivative, derivative.detail, twinOperandOf(derivative, side)));
    }

    Ref mendedDerivative(const Node& old, Scalar taken) {
        const std::array slopes{slopeOf(old, taken, 0), slopeOf(old, taken, 1)};
        Scalar jumps = absolute(taken) > absolute(twinOperandOf(old, 0)) * kLeastJumpOverValue;
        for (const std::uint32_t side : {0, 1}) {
            const Scalar across =
                addOverQuad(Code::Derivative, old.detail ^ 1U, twinOperandOf(old, side));
            jumps = jumps & (absolute(taken) >
                             (absolute(slopes[side]) + absolute(across)) * kLeastJumpOverSlope);
        }
        return mendedIf(jumps, old.target, slopes[0], taken);
    }

    Ref mendedTexels(const Node& old, Scalar texels) {
        Scalar jumps = texels > kLeastJumpInTexels;
        for (const std::uint32_t side : {0, 1})
            jumps = jumps & (texels > twinOperandOf(old, side) * kLeastJumpInTexels);
        return mendedIf(jumps, old.target, twinOperandOf(old, 0), texels);
    }

    Ref mendedIf(Scalar jumps, SiteId site, Scalar mended, Scalar usual) {
        const Ref limit = add({.code = Code::Uniform, .uniform = true, .target = ir_.limitWord});
        return select(jumps & (Scalar{this, limit, Base::Int} > site), mended, usual).ref;
    }

    Ir& ir_;
    std::vector<Node> old_;
    std::vector<std::uint8_t> seamed_;        // By old node: whether it has twins.
    std::vector<std::uint32_t> twinRegions_;  // By old region: its twins' first slot, or kNone.
    std::vector<Ref> moved_;                  // By old node: its value now.
    std::vector<std::array<Ref, 2>> twins_;   // The same twice, if it has none.
};

}  // namespace

void mendJumps(Ir& ir) { Mender(ir).run(); }

}  // namespace fragscope::eval
