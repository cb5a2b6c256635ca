// Each draw of a captured frame that touched the probed pixel, and what became of it.

#include <algorithm>
#include <set>

#include "capture/writers.h"
#include "inspect/format.h"
#include "program/pass.h"
#include "tools/page_verdict.h"
#include "tools/tool.h"
#include "tools/tracker.h"

namespace fragscope {
inline namespace deferred {
namespace {

Place placeOfDraw(const Situation& now, int number, Pixel pixel) {
    return outputOf({number, pixel}, now.place.frame).place;
}

/// "what draw 3 wrote, (1, 0, 0, 1)"
std::string describeWhatWasThere(const Capture& capture, const CapturedDraw& draw, Pixel pixel) {
    const std::optional<DrawnPixel> writer = lastWriter(capture, draw.step, draw.target, pixel);
    const std::optional<Texel> before = capture.pixelOf(draw, draw.before, pixel);
    const std::string value = before ? textOfTexel(*before) : "what was there";
    return writer ? "draw " + std::to_string(writer->draw) + "'s " + value : value;
}

std::string describeWrite(const Capture& capture, const CapturedDraw& draw, Pixel pixel) {
    if (!draw.writesColor())
        return capture.steps[draw.step].targets.empty() ? "passed, and wrote no colour"
                                                        : "wrote only depth";
    const std::optional<Texel> after = capture.pixelOf(draw, draw.after, pixel);
    if (!draw.blending) return after ? "written, " + textOfTexel(*after) : "written";
    return "blended with " + describeWhatWasThere(capture, draw, pixel) + " by " +
           draw.blending->text() + (after ? ", giving " + textOfTexel(*after) : "");
}

class DrawsTool final : public Tool {
public:
    void forgetRun() override { isCurrent_ = false; }

    bool examineRun(const Situation& now, Deadline deadline) override {
        const Capture* capture = now.past ? now.past->capture() : nullptr;
        if (!capture) return true;
        const Pixel pixel = now.probed->trace.pixel;
        const std::size_t target = capture->draw(now.probed->inputs.draw.number).target;
        if (!std::exchange(isCurrent_, true)) {
            findFragments(now, *capture);
            if (where_.changed(target, pixel)) {
                discarded_.clear();
                next_ = 1;
            }
        }
        // The page's GPU told of every fragment but those that were discarded.
        for (; next_ <= capture->drawCount(); ++next_) {
            const CapturedDraw& draw = capture->draw(next_);
            if (draw.target != target || draw.fateAt(pixel) != Fate::Untouched || !draw.mesh ||
                !draw.fixed.scissor->holds(pixel) || !now.past->mayDiscard(next_)) {
                continue;
            }
            if (!prober_) prober_.emplace(*now.past);
            if (!prober_->advanceTo(placeOfDraw(now, next_, pixel), deadline)) return false;
            if (prober_->run()->trace.discarded) discarded_.insert(next_);
            if (deadline.passed() && next_ < capture->drawCount()) return ++next_, false;
        }
        return true;
    }

    [[nodiscard]] ToolView view(const Situation& now, const Findings& findings) const override {
        ToolView view{"Draws at this pixel"};
        const Capture* capture = now.past ? now.past->capture() : nullptr;
        if (!capture) view.text = "Only a frame that was captured from a page has several draws.";
        if (!capture || !now.probed) return view;
        const std::size_t target = capture->draw(now.place.draw.number).target;
        for (std::size_t step = 0; step < capture->steps.size(); ++step) {
            if (std::optional<ToolOption> item = itemFor(now, *capture, step, target))
                view.items.push_back(std::move(*item));
        }
        const std::string& name = capture->targets[target].name;
        view.text = view.items.empty() ? "Nothing in this frame touched this pixel of " + name + "."
                                       : "What the page did to it in " + name + ", in order.";
        if (findings.pending) view.text += " Looking for draws that discarded it…";
        if (isCurrent_ && fragments_.size() > 1) addFragmentPicker(now, view);
        return view;
    }

private:
    void findFragments(const Situation& now, const Capture& capture) {
        fragments_.clear();
        Inputs whole = now.probed->inputs;
        if (now.place.pass == kVertexPass) return;
        whole.draw.primitives = DrawChoice().primitives;
        const Trace top = now.evaluator.probe(whole, now.probed->trace.pixel);
        if (capture.draw(whole.draw.number).blending ||
            verdictOn(capture, now.evaluator, top, whole).kind == PageVerdict::Kind::Hidden)
            fragments_ = fragmentsUnder(now.evaluator, top, whole).value_or(fragments_);
    }

    void addFragmentPicker(const Situation& now, ToolView& view) const {
        const std::string kind(nameOfOne(now.inputs.mesh->primitive));
        view.text += " This draw has " + countOf(fragments_.size(), "fragment") + " here.";
        ToolPicker& picker = view.pickers.emplace_back(ToolPicker{"Up to"});
        for (const DrawnFragment& fragment : fragments_) {
            ToolOption option{kind + " " + std::to_string(fragment.primitive) + ", " +
                                  textOfTexel(fragment.color),
                              now.asked};
            option.place = placeOfDraw(now, now.place.draw.number, now.probed->trace.pixel);
            if (&fragment != &fragments_.back())
                option.place->draw.primitives = fragment.primitive + 1;
            option.selected = option.place->draw == now.place.draw;
            picker.options.push_back(std::move(option));
        }
    }

    [[nodiscard]] std::optional<ToolOption> itemFor(const Situation& now, const Capture& capture,
                                                    std::size_t index, std::size_t target) const {
        const CapturedStep& step = capture.steps[index];
        const Pixel pixel = now.probed->trace.pixel;
        ToolOption item{"", now.asked};
        if (step.kind == CapturedStep::Kind::Draw) {
            const CapturedDraw& draw = capture.draw(step.draw);
            const Fate fate = draw.fateAt(pixel);
            if (draw.target != target ||
                (fate == Fate::Untouched && !(isCurrent_ && discarded_.contains(step.draw))))
                return {};
            item.place = placeOfDraw(now, step.draw, pixel);
            item.selected = step.draw == now.place.draw.number;
            item.label = passOf(*item.place) + ": " +
                         (fate == Fate::Untouched ? "discarded"
                          : fate == Fate::Hidden  ? "hidden by " + testsOf(draw)
                                                  : describeWrite(capture, draw, pixel));
            return item;
        }
        if (!step.box.holds(pixel) || std::ranges::count(step.targets, target) == 0) return {};
        item.idle = true;
        item.label = step.kind == CapturedStep::Kind::Upload ? "Uploaded"
                     : step.color ? "Cleared to " + textOfTexel(*step.color)
                                  : "Cleared";
        if (step.kind != CapturedStep::Kind::Copy) return item;
        item.label = "Copied from " + capture.targets[step.source].name;
        if (const auto writer =
                lastWriter(capture, index, step.source, pixelCopiedTo(step, pixel))) {
            item.place = placeOfDraw(now, writer->draw, writer->pixel);
            item.idle = false;
            item.label += ", where draw " + std::to_string(writer->draw) + " wrote it";
        }
        return item;
    }

    bool isCurrent_ = false;
    Tracker<std::size_t, Pixel> where_;
    int next_ = 1;  // The draw that is being run.
    std::set<int> discarded_;
    DrawnFragments fragments_;
    std::optional<PlaceProber> prober_;
};

}  // namespace
}  // namespace deferred

extern const ToolKind kDrawsTool{
    .name = "draws",
    .label = "Draws",
    .rank = 12,
    .inBar = {"Draws here", "Each draw that touched this pixel"},
    .offeredWhen = OfferedWhen::Captured,
    .open = makeTool<DrawsTool>,
};

}  // namespace fragscope
