// Where a NaN or an infinity was born: back through the frames and the pixels, to the operation.

#include <algorithm>

#include "inspect/provenance.h"
#include "program/pass.h"
#include "tools/event_options.h"
#include "tools/origin_search.h"
#include "tools/panel_parts.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// In the subject; or else in the colour, or failing that in any texture read, since `max` and
/// `clamp` hide a NaN.
std::optional<Cell> startOfSearch(const Situation& now, const Dataflow& dataflow) {
    if (now.asked.subject) {
        const EventId event = now.occurrences->eventOf(*now.asked.subject);
        return event == kNoEvent ? std::nullopt : nonFiniteIn(dataflow, event);
    }
    std::optional<Cell> cell = nonFiniteOutput(dataflow);
    for (const Trace::Read& read : dataflow.trace().reads) {
        if (!cell && read.event < dataflow.trace().events.size())
            cell = nonFiniteIn(dataflow, read.event);
    }
    return cell;
}

class OriginTool final : public Tool {
public:
    void forgetRun() override {
        search_.reset();
        begun_ = found_ = false;
    }

    bool examineRun(const Situation& now, Deadline /*deadline*/) override {
        begun_ = true;
        if (const std::optional<Cell> start =
                startOfSearch(now, {now.outline, now.probed->trace})) {
            search_.emplace(now.outline, now.evaluator, std::make_shared<Probed>(*now.probed),
                            *start, now.past);
            from_ = placeOf(now.outline, *now.probed);
            firstFrame_ = now.past ? now.past->firstFrame() : 0;
        }
        return true;
    }

    void survey(const Situation& now, Deadline deadline) override {
        if (search_ && !found_ && !now.animating) found_ = search_->advance(deadline);
        if (found_ && cause_.empty()) cause_ = search_->origin().cause();
        if (!found_) cause_.clear();
    }

    [[nodiscard]] std::optional<float> progress() const override {
        if (!search_ || found_) return {};
        return static_cast<float>(from_.frame - search_->frame()) /
               static_cast<float>(from_.frame - firstFrame_ + 1);
    }

    [[nodiscard]] ToolView view(const Situation& now, const Findings& /*findings*/) const override {
        ToolView view{"Where it was born"};
        if (found_) {
            describe(now, search_->origin(), view);
        } else if (search_) {
            view.text = now.animating
                            ? "Pause, to look for it."
                            : "It is in frame " + std::to_string(search_->frame()) + " too…";
        } else if (begun_) {
            view.text = now.asked.subject ? subjectName(now.outline, now.asked) +
                                                " has no NaN and no infinity here."
                        : now.outline.program().stage == Stage::Vertex
                            ? "This vertex's outputs have no NaN and no infinity. For the pixel's, "
                              "ask in Image."
                            : "This pixel's colour has no NaN and no infinity, and it reads none.";
            view.conclusion = {.choice = now.asked};
        }
        return view;
    }

    void mark(const Situation& now, const MarkedCode& code, LineMarks& marks) const override {
        if (!found_ || search_->origin().place != from_) return;
        const Origin& origin = search_->origin();
        if (origin.event == kNoEvent || code.holds(now.probed->trace, origin.event))
            marks.notes.push_back({origin.line(), MarkKind::Culprit, "Born here: " + cause_});
    }

private:
    void describe(const Situation& now, const Origin& origin, ToolView& view) const {
        const std::string what = origin.isNan ? "NaN" : "infinity";
        const std::string line = origin.outline->describe(origin.line());
        const bool ends = origin.kind == Origin::Kind::Inherited;
        const bool isHere = origin.place == from_;
        const std::string where = origin.place.pass == kVertexPass ? "the vertex stage"
                                  : now.past ? describePlace(origin.place)
                                             : "pixel " + std::to_string(origin.place.pixel.x) +
                                                   ", " + std::to_string(origin.place.pixel.y);
        view.title = "Where this " + what + " was born";
        view.text = (ends ? "It can be followed as far as " : "It was born in ") + where + ", at " +
                    line + ": " + cause_ + ".";
        if (isHere && now.past && now.cameFrom && *now.cameFrom != from_)
            view.text += " From here it spread to " + describePlace(*now.cameFrom) + ".";

        ToolOption option{"Go there", now.asked};
        if (!isHere) {
            option.place = origin.place;
            if (!now.past) option.place->frame = now.place.frame;
            option.choice.subject.reset();
            option.choice.scalar.reset();
            option.choice.leads = true;
        } else if (origin.event != kNoEvent) {
            option = optionToGoTo(
                now, describeEvent(now.outline, now.probed->trace, origin.event) + " · " + line,
                origin.event);
        }
        if (option.place || option.event) view.items = {option};
        view.conclusion = std::move(option);
    }

    std::optional<OriginSearch> search_;
    Place from_;
    int firstFrame_ = 0;
    std::string cause_;
    bool begun_ = false;
    bool found_ = false;
};

}  // namespace
}  // namespace deferred

extern const ToolKind kOriginTool{
    .name = "origin",
    .label = "Origin",
    .rank = 15,
    .inBar = {"Where was this NaN born?", "Go back to the operation that made it"},
    .offeredWhen = OfferedWhen::NotFinite,
    .stopsClock = true,
    .leads = true,
    .takesSubject = anyValue,
    .open = makeTool<OriginTool>,
};

}  // namespace fragscope
