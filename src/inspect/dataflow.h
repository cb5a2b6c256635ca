#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "inspect/occurrences.h"

namespace fragscope {

/// One scalar of an event's value; or, with `variable`, of that variable just before the event.
struct Cell {
    EventId event = 0;
    std::uint32_t scalar = 0;
    const Variable* variable = nullptr;
};

/// What one cell was computed from.
struct Feeds {
    std::vector<Cell> cells;
    /// It is the first of `cells`, unchanged; any others only helped that one to win.
    bool isCopy = false;
};

/// The scalars of its root variable that a store sets, in the order of the value stored.
struct StoredScalars {
    std::uint32_t count = 0;
    std::array<std::uint32_t, 4> first{};  // Any more follow on from these.

    [[nodiscard]] std::uint32_t operator[](std::uint32_t i) const {
        return i < first.size() ? first.at(i) : first[0] + i;
    }
    [[nodiscard]] std::optional<std::uint32_t> find(std::uint32_t scalar) const;
};

/// Where each value in a trace came from. A trace records only values, so operands and writers
/// are worked out here, on demand. Past a truncated trace's cut, they may be missing or stale.
class Dataflow {
public:
    Dataflow(const Outline& outline, const Trace& trace);

    [[nodiscard]] const Outline& outline() const { return *outline_; }
    [[nodiscard]] const Trace& trace() const { return *trace_; }
    [[nodiscard]] const Site& siteOf(EventId event) const {
        return outline_->site(trace_->events[event].site);
    }

    /// The latest occurrence of a site before `event`, or kNoEvent.
    [[nodiscard]] EventId latest(SiteId site, EventId event) const;
    /// What an operand of `event` came to. Empty if that was not recorded.
    [[nodiscard]] std::span<const Word> operandValue(const Expr& operand, EventId event) const;

    /// Of `min`, `max`, `clamp`, `?:` and a one-sided `mix` it follows only the operand that won.
    /// `cell` is an event's; for a store it must be one of `storedBy`.
    void feedsOf(Cell cell, Feeds& feeds) const;
    /// The index expressions that chose where a store went.
    void addTargetIndices(EventId store, Feeds& feeds) const;

    /// The variable that an event stores to, if any.
    [[nodiscard]] const Variable* variableStoredBy(EventId event) const;
    [[nodiscard]] StoredScalars storedBy(EventId store) const;
    /// The same for any target, with its indices as they were before `event`.
    [[nodiscard]] StoredScalars scalarsOf(const Expr& target, EventId event) const;
    /// The store that gave a variable's cell its value. None for a uniform or an input.
    [[nodiscard]] std::optional<Cell> lastWriter(Cell read) const;
    /// Whether a store only handed the variable its own value back, as `d = min(d, loser)` does.
    [[nodiscard]] bool leavesUnchanged(Cell store) const;

private:
    void addOperand(const Expr& operand, EventId event, std::uint32_t scalar, Feeds& feeds) const;
    void addWhole(const Expr& operand, EventId event, Feeds& feeds) const;
    void feedExpression(const Expr& expr, Cell cell, Feeds& feeds) const;
    void feedOperator(const Expr& expr, Cell cell, Feeds& feeds) const;
    void feedConstructor(const Expr& expr, Cell cell, Feeds& feeds) const;
    void feedBuiltin(const Expr& expr, Cell cell, Feeds& feeds) const;
    bool feedWinner(const Expr& expr, Cell cell, Feeds& feeds) const;
    void feedCall(const Expr& expr, Cell cell, Feeds& feeds) const;
    [[nodiscard]] bool isTrue(const Expr& condition, EventId event) const;
    [[nodiscard]] std::uint32_t scalarInBase(const Expr& access, EventId event,
                                             std::uint32_t scalar) const;

    const Outline* outline_;
    const Trace* trace_;
    std::vector<EventId> eventsBySite_;
    std::vector<std::uint32_t> siteStarts_;  // Into `eventsBySite_`.
    std::vector<std::vector<SiteId>> storesByVariable_;
};

}  // namespace fragscope
