#pragma once

#include <optional>
#include <vector>

#include "figure/figure.h"
#include "session/stepper.h"

namespace fragscope {

/// A place in the probed pixel's run. It pins the Figure to the calls and iterations around that
/// place, so that the values and the pictures are of the same occurrence as the locals.
class Debugger {
public:
    explicit Debugger(Figure& figure) : figure_(&figure) {}

    /// Follows the Figure to a new trace. Call it before asking anything below, after the Figure
    /// changed. Stepping keeps its place in another frame, and ends in another pass.
    void update();

    void step(StepKind kind, bool backwards);
    /// Returns whether the line runs at this pixel.
    bool runTo(Line line);
    void goTo(std::size_t place);
    void stop();
    /// Shows the locals of a caller, counted from the innermost.
    void selectEntry(std::size_t entry);

    [[nodiscard]] bool canStep() const { return stepper_ && stepper_->end() > 0; }
    [[nodiscard]] bool stepping() const { return stepping_; }
    [[nodiscard]] std::size_t place() const { return place_; }
    [[nodiscard]] std::size_t stopCount() const { return stepper_ ? stepper_->end() : 0; }
    /// Where the selected entry of the stack has got to.
    [[nodiscard]] std::optional<Line> line() const;
    /// "iteration 5 of 12", for the current Stop.
    [[nodiscard]] const std::string& occurrence() const { return occurrence_; }
    /// While not stepping, these are as the run left them.
    [[nodiscard]] const std::vector<StackEntry>& stack() const { return stack_; }
    [[nodiscard]] std::size_t selectedEntry() const { return selected_; }
    [[nodiscard]] const std::vector<ShownValue>& locals() const { return locals_; }
    /// Goes up with each move by the user.
    [[nodiscard]] std::uint32_t moves() const { return moves_; }

private:
    /// Takes the Figure's trace, whichever that is now.
    void follow();
    void settle();

    Figure* figure_;
    Revisions seen_;
    std::string pass_;
    std::size_t trailLength_ = 0;
    std::optional<Stepper> stepper_;
    bool stepping_ = false;
    bool pinnedByUs_ = false;
    std::size_t place_ = 0;
    // The place in terms that hold in another trace.
    SiteId site_ = kNoSite;
    std::size_t ordinal_ = 0;

    std::string occurrence_;
    std::vector<StackEntry> stack_;
    std::size_t selected_ = 0;
    std::vector<ShownValue> locals_;
    std::uint32_t moves_ = 0;
};

}  // namespace fragscope
