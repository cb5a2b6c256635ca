// What an edit has changed, in the frame and at the probed pixel.

#include "inspect/format.h"
#include "inspect/two_runs.h"
#include "tools/event_options.h"
#include "tools/panel_parts.h"

namespace fragscope {
inline namespace deferred {
namespace {

std::string summaryOf(const FrameChanges& changes) {
    if (!changes.tint) return "A frame could not be drawn whole, so the two were not compared.";
    if (changes.count == 0) return "No pixel's colour has changed.";
    const Image& tint = changes.tint->image;
    return "The colour has changed at " + countOf(changes.count, "tinted pixel") + ", " +
           percentOf(changes.count, 1.0 * tint.width * tint.height) + ".";
}

class ChangesTool final : public Tool {
public:
    void forgetRun() override { first_.reset(); }

    bool examineRun(const Situation& now, Deadline /*deadline*/) override {
        if (!now.second.run) return true;
        if (const auto pair = firstChange(now.outline, now.probed->trace, *now.second.run))
            first_ = optionForPair(now, "First change", *pair);
        return true;
    }

    [[nodiscard]] ToolView view(const Situation& now, const Findings& findings) const override {
        ToolView view{"Changes"};
        const FrameChanges* changes = now.second.changes;
        if (!changes && !progress_) {
            view.text = "This version is kept. Edit the code to see what changes.";
            return view;
        }
        view.text = "Each line has its value now, and then the kept version's. ";
        if (changes) view.text += summaryOf(*changes);
        if (!first_ && !findings.pending)
            view.text += " No line that both have differs at this pixel.";
        if (first_) view.items.push_back(*first_);
        if (changes && changes->largest)
            view.actions.push_back({"Pin the largest", now.asked, changes->largest});
        view.actions.push_back(
            {.label = "Keep this version", .choice = now.asked, .deed = Deed::KeepVersion});
        return view;
    }

    void follow(const Situation& now) override {
        tint_ = now.second.changes ? now.second.changes->tint : nullptr;
        progress_ = now.second.changesProgress;
    }
    [[nodiscard]] std::optional<float> progress() const override { return progress_; }
    [[nodiscard]] std::shared_ptr<const Overlay> overlay() const override { return tint_; }

private:
    std::shared_ptr<const Overlay> tint_;
    std::optional<float> progress_;
    std::optional<ToolOption> first_;
};

}  // namespace
}  // namespace deferred

constexpr std::string_view kChangesHint = "Keep this version, and see what an edit changes";

extern const ToolKind kChangesTool{
    .name = "changes",
    .label = "Changes",
    .rank = 76,
    .inBar = {"Changes", kChangesHint},
    .offeredWhen = OfferedWhen::Editing,
    .compares = Comparison::Versions,
    .stopsClock = true,
    .open = makeTool<ChangesTool>,
};

}  // namespace fragscope
