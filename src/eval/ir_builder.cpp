#include "eval/ir_builder.h"

#include <algorithm>
#include <cmath>

namespace fragscope::eval {
namespace {

/// Forgetting a region takes time in proportion to its size, so larger ones are never remembered.
constexpr std::uint32_t kMaxRememberedRegion = 64;

}  // namespace

std::size_t IrBuilder::KeyHash::operator()(const Key& key) const {
    std::uint64_t hash = 0;
    for (const std::uint32_t part : key) hash = (hash ^ part) * 0x9E3779B97F4A7C15U + (hash >> 32U);
    return static_cast<std::size_t>(hash ^ (hash >> 32U));
}

IrBuilder::IrBuilder(Variant variant, std::uint32_t uniformWords, Stage stage)
    : variant_(variant), stage_(stage) {
    ir_.watch = variant.watch;
    ir_.limitWord = uniformWords;
    ir_.constantTable = {INT32_MAX};
}

Ref IrBuilder::add(const Node& node) {
    if (!node.uniform) unexpired_.push_back(nextRef());
    ir_.nodes.push_back(node);
    return nextRef() - 1;
}

Ref IrBuilder::addPure(Node node) {
    node.uniform = true;
    for (std::size_t at = 0; at < node.operands.size(); ++at) {
        if (at >= node.operandCount)
            node.operands[at] = 0;
        else
            node.uniform = node.uniform && ir_.nodes[node.operands[at]].uniform;
    }
    const auto [a, b, c, d] = node.operands;
    const std::uint32_t what = static_cast<std::uint32_t>(node.code) << 16U |
                               static_cast<std::uint32_t>(node.op) << 8U | node.detail;
    Ref& known = pureNodes_.try_emplace({what, node.target, a, b, c, d}, kNone).first->second;
    if (known == kNone || ir_.nodes[known].expired) known = add(node);
    return known;
}

void IrBuilder::expireFrom(Ref first) {
    for (; !unexpired_.empty() && unexpired_.back() >= first; unexpired_.pop_back()) {
        ir_.nodes[unexpired_.back()].expired = true;
    }
}

Ref IrBuilder::constant(Word word) { return addPure({.code = Code::Constant, .target = word}); }

std::optional<Word> IrBuilder::constantValue(Ref ref) const {
    if (ir_.nodes[ref].code != Code::Constant) return std::nullopt;
    return ir_.nodes[ref].target;
}

std::optional<Ref> IrBuilder::simplify(Op op, const std::array<Ref, 4>& operands) {
    const auto [a, b, c, unused] = operands;
    const std::optional<Word> first = constantValue(a);
    if (op == Op::Select && first) return *first != 0 ? b : c;
    if (op == Op::RoundHalf && ir_.nodes[a].op == op) return a;
    if (operandCount(op) != 2) return std::nullopt;
    if (first) {
        // Which of two zeros `min` and `max` return depends on their order.
        const bool commutes = op == Op::Multiply || op == Op::And || op == Op::Or ||
                              op == Op::IntAdd ||
                              ((op == Op::Min || op == Op::Max) && floatOf(*first) != 0);
        return commutes ? std::optional(apply(op, {b, a})) : std::nullopt;
    }
    const std::optional<Word> second = constantValue(b);
    if (!second) return std::nullopt;
    const float number = floatOf(*second);
    switch (op) {
        case Op::Subtract:
        case Op::IntAdd:
        case Op::Or: return *second == 0 ? std::optional(a) : std::nullopt;
        case Op::And: return *second == 0 ? std::optional(b) : std::nullopt;
        case Op::IntMultiply: return *second == 1 ? std::optional(a) : std::nullopt;
        case Op::Multiply: return number == 1 ? std::optional(a) : std::nullopt;
        case Op::Divide:
            // Only a power of two has an exact reciprocal.
            if ((*second << 9U) != 0 || !std::isnormal(number)) return std::nullopt;
            return apply(Op::Multiply, {a, constant(wordOf(1 / number))});
        case Op::Min:
        case Op::Max:
            if (std::isnan(number)) return a;
            return apply(op == Op::Min ? Op::MinNumber : Op::MaxNumber, operands);
        default: return std::nullopt;
    }
}

Ref IrBuilder::apply(Op op, std::array<Ref, 4> operands) {
    const auto count = static_cast<std::uint8_t>(operandCount(op));
    std::array<Word, 4> words{};
    bool allConstant = true;
    for (std::size_t at = 0; at < count; ++at) {
        const std::optional<Word> word = constantValue(operands[at]);
        allConstant = allConstant && word;
        words[at] = word.value_or(0);
    }
    if (allConstant) return constant(applyOp(op, words));
    if (const std::optional<Ref> simpler = simplify(op, operands)) return *simpler;
    return addPure({.op = op, .operandCount = count, .operands = operands});
}

Ref IrBuilder::half(SiteId site, Ref value) {
    if (!halves()) return value;
    const Ref rounded = apply(Op::RoundHalf, {value});
    if (variant_.halving == Halving::On || rounded == value) return rounded;
    const Ref applies = apply(Op::IntLess, {constant(site), loadTable(ir_.limitWord, kNone)});
    return apply(Op::Select, {applies, rounded, value});
}

Ref IrBuilder::derivative(Axis axis, Ref value) {
    return addDerivative(static_cast<std::uint32_t>(axis), value);
}

Ref IrBuilder::levelDerivative(Axis axis, Ref value) {
    // A vertex has no neighbours, and reads a texture's first level.
    if (stage_ == Stage::Vertex) return constant(0);
    ir_.readsIdleLanes = true;
    return addDerivative(static_cast<std::uint32_t>(axis) | kForLevel, value);
}

Ref IrBuilder::texelsCrossed(Ref texels) {
    if (!variant_.mendsJumps) return texels;
    return add({.code = Code::TexelsCrossed,
                .operandCount = 1,
                .operands = {texels},
                .target = operation_});
}

Ref IrBuilder::addDerivative(std::uint32_t detail, Ref value) {
    ir_.readsQuad = true;
    if (watchesHazards()) {
        hazard(HazardKind::DivergentDerivative, add({.code = Code::Divergent, .detail = detail}));
    }
    return add({.code = Code::Derivative,
                .operandCount = 1,
                .operands = {value},
                .target = operation_,
                .detail = detail});
}

Ref IrBuilder::textureSize(Axis axis, Ref sampler, Ref level) {
    return addPure({.code = Code::TextureSize,
                    .operandCount = 2,
                    .operands = {sampler, level},
                    .detail = static_cast<std::uint32_t>(axis)});
}

std::array<Ref, 4> IrBuilder::texture(const TextureRead& read) {
    if (texelSlots_ == kNone) texelSlots_ = addRegion(4);
    keepWhole(texelSlots_);
    std::uint32_t detail = static_cast<std::uint32_t>(read.gather) << kGatherShift;
    for (std::uint32_t axis = 0; axis < read.offset.size(); ++axis)
        detail |= ((constantValue(read.offset[axis]).value_or(0) + 8) & 0xFFU) << (8 * axis);
    if (read.readsQuad) detail |= kAcrossQuad;
    if (read.z || read.reference) {
        detail |= kExtended;
        const Ref zero = constant(0);
        add({.code = Code::Extend,
             .operandCount = 2,
             .operands = {read.z.value_or(zero), read.reference.value_or(zero)},
             .target = texelSlots_});
    }
    add({.code = read.wholeTexels ? Code::Fetch : Code::Sample,
         .operandCount = 4,
         .operands = {read.sampler, read.x, read.y, read.level},
         .target = texelSlots_,
         .detail = detail});
    forget(texelSlots_);
    return {load(texelSlots_), load(texelSlots_ + 1), load(texelSlots_ + 2), load(texelSlots_ + 3)};
}

std::uint32_t IrBuilder::addRegion(std::uint32_t size, bool shared, std::uint32_t twins) {
    const bool remembered = size <= kMaxRememberedRegion;
    size += twins;
    const auto first = static_cast<std::uint32_t>(lastAccess_.size());
    ir_.regionOfSlot.resize(first + size, static_cast<std::uint32_t>(ir_.regions.size()));
    ir_.regions.push_back(
        {.first = first, .size = size, .remembered = remembered, .shared = shared});
    lastAccess_.resize(first + size, kNone);
    return first;
}

Ref IrBuilder::lastAccess(std::uint32_t slot) const {
    const Ref last = lastAccess_[slot];
    const Region& region = ir_.regionAt(slot);
    const bool holds = last != kNone && !ir_.nodes[last].expired && region.remembered &&
                       (!region.shared || last >= sharedKnownFrom_);
    return holds ? last : kNone;
}

Ref IrBuilder::load(std::uint32_t slot, Ref offset) {
    if (offset != kNone) {
        keepWhole(slot);
        unreadStoresFrom_ = nextRef();
        return add({.code = Code::Gather, .operandCount = 1, .operands = {offset}, .target = slot});
    }
    if (const Ref last = lastAccess(slot); last != kNone) {
        return ir_.nodes[last].code == Code::Store ? ir_.nodes[last].operands[0] : last;
    }
    return lastAccess_[slot] = add({.code = Code::Load, .target = slot});
}

void IrBuilder::store(std::uint32_t slot, Ref value, Ref offset) {
    if (offset != kNone) {
        keepWhole(slot);
        add({.code = Code::Scatter,
             .operandCount = 2,
             .operands = {offset, value},
             .target = slot});
        return forget(slot);
    }
    if (const Ref last = lastAccess(slot); last != kNone) {
        if (load(slot) == value) return;
        if (ir_.nodes[last].code == Code::Store && last >= unreadStoresFrom_)
            ir_.nodes[last].dead = true;
    }
    lastAccess_[slot] =
        add({.code = Code::Store, .operandCount = 1, .operands = {value}, .target = slot});
}

Ref IrBuilder::loadTable(std::uint32_t word, Ref offset) {
    if (offset == kNone) return addPure({.code = Code::Uniform, .target = word});
    return addPure(
        {.code = Code::GatherTable, .operandCount = 1, .operands = {offset}, .target = word});
}

void IrBuilder::forget(std::uint32_t slot) {
    const Region& region = ir_.regionAt(slot);
    if (region.remembered) std::fill_n(&lastAccess_[region.first], region.size, kNone);
}

void IrBuilder::addToList(Node& node, Ref ref) {
    if (node.listSize++ == 0) node.listStart = static_cast<std::uint32_t>(ir_.lists.size());
    ir_.lists.push_back(ref);
}

void IrBuilder::charge(SiteId site, std::uint32_t cost) {
    stretchCost_ += cost;
    if (cost > 0 && ir_.watch == Watch::Hazards) stretchSites_.push_back(site);
}

Ref IrBuilder::addControl(Node node) {
    node.cost = std::exchange(stretchCost_, 0);
    for (const SiteId site : stretchSites_) addToList(node, site);
    stretchSites_.clear();
    node.idleLabel = innermostLabel_;
    unreadStoresFrom_ = nextRef();
    return add(node);
}

void IrBuilder::beginRoutine() {
    expireFrom(0);
    routineStart_ = nextRef();
    openLabel();
}

std::uint32_t IrBuilder::endRoutine() {
    ir_.labels[innermostLabel_].node = addControl({.code = Code::Return});
    innermostLabel_ = kNone;
    ir_.routines.push_back({routineStart_, nextRef()});
    return static_cast<std::uint32_t>(ir_.routines.size() - 1);
}

void IrBuilder::call(std::uint32_t routine) { addControl({.code = Code::Call, .target = routine}); }

std::uint32_t IrBuilder::openLabel() {
    ir_.labels.push_back({.parent = innermostLabel_});
    labelStates_.push_back({.loopDepth = openLoops_.size()});
    return innermostLabel_ = static_cast<std::uint32_t>(ir_.labels.size() - 1);
}

void IrBuilder::closeLabel(bool leavesFrame) {
    const std::uint32_t label = innermostLabel_;
    innermostLabel_ = ir_.labels[label].parent;
    const Ref firstMissed = labelStates_[label].firstMissed;
    if (firstMissed == kNone && !leavesFrame) return;
    expireFrom(firstMissed);
    ir_.labels[label].node =
        addControl({.code = Code::Resume, .target = label, .detail = leavesFrame ? 1U : 0U});
}

void IrBuilder::park(std::uint32_t label, Parking parking, Ref condition) {
    // A lane that leaves a loop early misses its later iterations, which overwrite every value.
    LabelState& state = labelStates_[label];
    const bool leavesLoop = openLoops_.size() > state.loopDepth;
    state.firstMissed =
        std::min(state.firstMissed, leavesLoop ? openLoops_[state.loopDepth] : nextRef());
    addControl({.code = Code::Park,
                .operandCount = static_cast<std::uint8_t>(parking != kParkAll),
                .operands = {condition},
                .target = label,
                .detail = parking});
}

void IrBuilder::beginLoop() { openLoops_.push_back(addControl({.code = Code::LoopStart})); }

void IrBuilder::endLoop() {
    const Ref start = openLoops_.back();
    openLoops_.pop_back();
    const Ref back = addControl({.code = Code::LoopBack, .target = start});
    ir_.nodes[start].target = back;
    expireFrom(start);
}

void IrBuilder::discard(bool keepAsHelpers) {
    addControl({.code = Code::Discard, .detail = keepAsHelpers ? 1U : 0U});
}

Scalars IrBuilder::adopt(SiteId site, Scalars value) {
    for (Scalar& scalar : value) {
        scalar.ref =
            add({.code = Code::Adopt, .operandCount = 1, .operands = {scalar.ref}, .target = site});
    }
    return value;
}

void IrBuilder::enter(SiteId site) { add({.code = Code::Enter, .target = site}); }

void IrBuilder::observe(SiteId site, const Scalars& value) {
    Node node{.code = Code::Observe, .target = site};
    for (const Scalar scalar : value) addToList(node, scalar.ref);
    add(node);
}

void IrBuilder::observeSlots(SiteId site, std::uint32_t slot, std::uint32_t count) {
    keepWhole(slot);
    unreadStoresFrom_ = nextRef();
    add({.code = Code::ObserveSlots, .target = site, .detail = slot, .listSize = count});
}

void IrBuilder::hazard(HazardKind kind, Ref condition) {
    if (!watchesHazards() || constantValue(condition) == Word{0}) return;
    const auto after = std::ranges::find_if(pendingHazards_,
                                            [&](const auto& other) { return other.first > kind; });
    pendingHazards_.emplace(after, kind, condition);
}

void IrBuilder::check(SiteId site, const Scalars& result, std::span<const Scalars> operands) {
    const bool givesFloats = !result.empty() && result[0].base == Base::Float;
    if (!watchesHazards() || (pendingHazards_.empty() && !givesFloats)) return;
    Node node{.code = Code::Check,
              .target = site,
              .detail = static_cast<std::uint32_t>(ir_.checks.size())};
    HazardCheck& check = ir_.checks.emplace_back();
    for (const auto& [kind, condition] : std::exchange(pendingHazards_, {})) {
        check.kinds.push_back(kind);
        addToList(node, condition);
    }
    if (givesFloats) {
        check.resultCount = static_cast<std::uint32_t>(result.size());
        for (const Scalar scalar : result) addToList(node, scalar.ref);
        for (const Scalars& operand : operands) {
            for (const Scalar scalar : operand) {
                if (scalar.base == Base::Float) addToList(node, scalar.ref);
            }
        }
    }
    add(node);
}

}  // namespace fragscope::eval
