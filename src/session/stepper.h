#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "inspect/line_values.h"

namespace fragscope {

/// A statement that is about to run.
struct Stop {
    SiteId site = kNoSite;
    FrameId frame = 0;
    EventId begin = 0;  // Its first event, which may lie in a function that it calls.
    int depth = 0;      // How many calls it is inside.
};

enum class StepKind : std::uint8_t { Into, Over, Out };

/// A function that has been called and has not yet returned.
struct StackEntry {
    const Function* function = nullptr;  // Null in a global's initialiser.
    SiteId site = kNoSite;               // Where it has got to. kNoSite once it has finished.
    FrameId frame = 0;
};

/// A trace as the statements that ran, in the order in which they began. A place in it is a Stop's
/// index, or `end()` for after the last. The outline and the trace must outlive it.
class Stepper {
public:
    Stepper(const Outline& outline, const Trace& trace);

    [[nodiscard]] const std::vector<Stop>& stops() const { return stops_; }
    [[nodiscard]] std::size_t end() const { return stops_.size(); }

    [[nodiscard]] std::size_t step(std::size_t from, StepKind kind, bool backwards) const;
    /// The next time that the line runs, starting over if it does not run again.
    [[nodiscard]] std::optional<std::size_t> runTo(std::size_t from, Line line) const;
    /// Which run of its site a Stop is, from 0; and back, or as near as this trace gets.
    [[nodiscard]] std::size_t ordinalOf(std::size_t place) const;
    [[nodiscard]] std::size_t placeOf(SiteId site, std::size_t ordinal) const;

    /// The innermost first.
    [[nodiscard]] std::vector<StackEntry> stackAt(std::size_t place) const;
    /// The entry's parameters and the variables in its scope, then the globals and outputs that
    /// have been written, each as it is just before the Stop.
    [[nodiscard]] std::vector<ShownValue> localsAt(std::size_t place,
                                                   const StackEntry& entry) const;

private:
    void findStatements();
    void findStops();
    [[nodiscard]] bool isCallFrame(FrameId frame) const;
    [[nodiscard]] bool isInScope(const Variable& variable, const StackEntry& entry) const;

    const Outline* outline_;
    const Trace* trace_;
    std::vector<SiteId> statementBySite_;
    std::vector<const Stmt*> blockByVariable_;
    std::vector<FrameId> callByFrame_;  // The call that holds each frame, or is it.
    std::vector<Stop> stops_;
};

}  // namespace fragscope
