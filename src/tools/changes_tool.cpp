// What an edit has changed, in the frame and at the probed pixel.

#include <algorithm>
#include <cmath>

#include "inspect/format.h"
#include "inspect/two_runs.h"
#include "tools/event_options.h"
#include "tools/panel_parts.h"
#include "tools/survey.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr std::array<std::uint8_t, 4> kChangeTint{255, 196, 0, 130};

/// Draws both versions, and tints the pixels whose colours are over 1/255 apart.
class ChangeSearch {
public:
    ChangeSearch(const Situation& now, const SurveyRequest& request)
        : jobs_{now.evaluator.startFrame(request.inputs, {.stopWhenExhausted = true}),
                now.second.evaluator->startFrame(*now.second.inputs, {.stopWhenExhausted = true})} {
    }

    bool advance(const Situation& now, Deadline deadline) {
        for (; finished_ < jobs_.size(); ++finished_) {
            if (!advanceUntil(*jobs_.at(finished_), deadline)) return false;
        }
        partial_ = jobs_[0]->stoppedAt() || jobs_[1]->stoppedAt();
        if (!partial_) compare(jobs_[0]->raster(), jobs_[1]->raster(), now.outline.ignoresAlpha());
        jobs_ = {};
        return true;
    }

    [[nodiscard]] float progress() const {
        return (jobs_[0]->progress() + jobs_[1]->progress()) / 2;
    }

    [[nodiscard]] std::string summary() const {
        if (partial_) return "A pixel never finished, so the frames could not be compared.";
        if (changed_ == 0) return "No pixel's colour has changed.";
        const Image& tint = overlay_->image;
        return "The colour has changed at " + countOf(changed_, "tinted pixel") + ", " +
               percentOf(changed_, 1.0 * tint.width * tint.height) + ".";
    }

    [[nodiscard]] std::optional<Pixel> mostChanged() const { return mostChanged_; }
    [[nodiscard]] const std::shared_ptr<const Overlay>& overlay() const { return overlay_; }

private:
    void compare(const Raster& now, const Raster& before, bool ignoresAlpha) {
        const auto shown = [](float channel) { return channel > 0 ? std::min(channel, 1.0F) : 0; };
        const int width = now.rect.width;
        Image tint{width, now.rect.height, std::vector<std::uint8_t>(4 * now.values.size())};
        float widest = 0;
        for (std::size_t i = 0; i < now.values.size(); ++i) {
            float gap = now.flags[i] == before.flags[i] ? 0 : 1;
            for (std::size_t c = 0; c < (ignoresAlpha ? 3 : 4); ++c)
                gap = std::max(gap, std::abs(shown(now.values[i][c]) - shown(before.values[i][c])));
            if (gap <= 1.0F / 255) continue;
            ++changed_;
            std::ranges::copy(kChangeTint, &tint.rgba[4 * i]);
            if (gap > widest)
                mostChanged_ = {static_cast<int>(i) % width, static_cast<int>(i) / width};
            widest = std::max(widest, gap);
        }
        overlay_ = std::make_shared<Overlay>(Overlay{std::move(tint)});
    }

    std::array<std::unique_ptr<FrameJob>, 2> jobs_;
    std::size_t finished_ = 0;
    bool partial_ = false;
    std::uint32_t changed_ = 0;
    std::optional<Pixel> mostChanged_;
    std::shared_ptr<const Overlay> overlay_;
};

class ChangesTool final : public SurveyTool<ChangeSearch> {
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
        if (!isEdited(now)) {
            view.text = "This version is kept. Edit the code to see what changes.";
            return view;
        }
        view.text = "Each line has its value now, and then the kept version's. ";
        if (result()) view.text += result()->summary();
        if (!first_ && !findings.pending)
            view.text += " No line that both have differs at this pixel.";
        if (first_) view.items.push_back(*first_);
        if (result() && result()->mostChanged())
            view.actions.push_back({"Pin the largest", now.asked, result()->mostChanged()});
        view.actions.push_back(
            {.label = "Keep this version", .choice = now.asked, .deed = Deed::KeepVersion});
        return view;
    }

    [[nodiscard]] std::shared_ptr<const Overlay> overlay() const override {
        return result() ? result()->overlay() : nullptr;
    }

private:
    static bool isEdited(const Situation& now) {
        return now.second.evaluator && now.second.evaluator != &now.evaluator;
    }

    [[nodiscard]] std::optional<SurveyRequest> wanted(const Situation& now) const override {
        return isEdited(now) ? std::optional(SurveyRequest{now.inputs}) : std::nullopt;
    }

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
