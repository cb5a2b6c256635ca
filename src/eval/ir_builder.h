#pragma once

#include <optional>
#include <unordered_map>
#include <utility>

#include "eval/ir.h"

namespace fragscope::eval {

/// Writes nodes, and avoids writing those whose value it already has: constants are folded, equal
/// operations shared, and a load answered by the store before it. All of it keeps every bit.
class IrBuilder final : public Builder {
public:
    /// The table has `uniformWords` before its constants.
    IrBuilder(Variant variant, std::uint32_t uniformWords, Stage stage);

    Ref constant(Word word) override;
    Ref apply(Op op, std::array<Ref, 4> operands) override;
    Ref half(SiteId site, Ref value) override;
    void hazard(HazardKind kind, Ref condition) override;
    Ref derivative(Axis axis, Ref value) override;
    Ref levelDerivative(Axis axis, Ref value) override;
    Ref texelsCrossed(Ref texels) override;
    Ref textureSize(Axis axis, Ref sampler, Ref level) override;
    std::array<Ref, 4> texture(const TextureRead& read) override;

    [[nodiscard]] std::optional<Word> constantValue(Ref ref) const;
    [[nodiscard]] bool watchesHazards() const { return ir_.watch >= Watch::Hazards; }

    [[nodiscard]] bool halves() const { return variant_.halving != Halving::Off; }
    /// Names the operation that any derivatives from here on belong to.
    void beginOperation(SiteId site) { operation_ = site; }

    /// Returns the first slot. `twins` more slots follow the value's own.
    std::uint32_t addRegion(std::uint32_t size, bool shared = false, std::uint32_t twins = 0);
    void keepWhole(std::uint32_t slot) { ir_.regions[ir_.regionOfSlot[slot]].whole = true; }
    /// `offset` is a value to add to the slot or the word, or kNone.
    Ref load(std::uint32_t slot, Ref offset = kNone);
    void store(std::uint32_t slot, Ref value, Ref offset = kNone);
    Ref loadTable(std::uint32_t word, Ref offset);
    /// For when a region may change out of sight: in a routine, or in a loop's earlier iteration.
    void forget(std::uint32_t slot);
    void forgetShared() { sharedKnownFrom_ = nextRef(); }

    void beginRoutine();
    std::uint32_t endRoutine();
    void call(std::uint32_t routine);
    /// Labels close in the reverse of the order in which they open.
    std::uint32_t openLabel();
    void closeLabel(bool leavesFrame = false);
    void park(std::uint32_t label, Parking parking = kParkAll, Ref condition = kNone);
    void beginLoop();
    void endLoop();
    void discard(bool keepAsHelpers);
    void charge(SiteId site, std::uint32_t cost);

    /// The same value, unless the Observer has another for this occurrence of the site.
    [[nodiscard]] Scalars adopt(SiteId site, Scalars value);
    void enter(SiteId site);
    void observe(SiteId site, const Scalars& value);
    void observeSlots(SiteId site, std::uint32_t slot, std::uint32_t count);
    /// Reports the hazards named since the last check, or else a NaN or an infinity that is new.
    void check(SiteId site, const Scalars& result = {}, std::span<const Scalars> operands = {});

    [[nodiscard]] Ir& ir() { return ir_; }

private:
    using Key = std::array<std::uint32_t, 6>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };

    [[nodiscard]] Ref nextRef() const { return static_cast<Ref>(ir_.nodes.size()); }
    Ref add(const Node& node);
    Ref addPure(Node node);
    Ref addDerivative(std::uint32_t detail, Ref value);
    Ref addControl(Node node);
    void addToList(Node& node, Ref ref);
    std::optional<Ref> simplify(Op op, const std::array<Ref, 4>& operands);
    [[nodiscard]] Ref lastAccess(std::uint32_t slot) const;
    void expireFrom(Ref first);

    Ir ir_;
    Variant variant_;
    Stage stage_;
    SiteId operation_ = kNoSite;
    std::unordered_map<Key, Ref, KeyHash> pureNodes_;
    std::vector<Ref> unexpired_;
    std::vector<Ref> lastAccess_;  // By slot: a Load or a Store.
    Ref sharedKnownFrom_ = 0;
    Ref unreadStoresFrom_ = 0;  // Stores from here on have all had the same lanes, and no reader.
    std::uint32_t texelSlots_ = kNone;

    struct LabelState {
        std::size_t loopDepth = 0;
        Ref firstMissed = kNone;  // The first node that a lane parked here may have missed.
    };
    std::vector<LabelState> labelStates_;
    std::uint32_t innermostLabel_ = kNone;
    std::vector<Ref> openLoops_;
    Ref routineStart_ = 0;

    std::uint32_t stretchCost_ = 0;
    std::vector<SiteId> stretchSites_;
    std::vector<std::pair<HazardKind, Ref>> pendingHazards_;
};

}  // namespace fragscope::eval
