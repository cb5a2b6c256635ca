// Which lines fed the colour, or any value, at the probed pixel.

#include <algorithm>

#include "inspect/format.h"
#include "inspect/provenance.h"
#include "inspect/why.h"
#include "program/words.h"
#include "tools/corner_options.h"
#include "tools/event_options.h"
#include "tools/panel_parts.h"
#include "tools/texel_sources.h"

namespace fragscope {
inline namespace deferred {
namespace {

/// Adds an item for each statement on a short path from the subject, or else from the colour.
std::vector<EventId> listPath(const Situation& now, const Dataflow& dataflow, EventId subject,
                              std::vector<ToolOption>& items) {
    const ToolChoice& asked = now.asked;
    std::vector<EventId> path = shortPathFrom(
        dataflow,
        subject == kNoEvent
            ? strandOfOutput(dataflow, channelsAskedOf(asked), asked.output)
            : strandOf(dataflow, subject, asked.scalar, scalarsAskedOf(now.outline, asked)));
    for (const EventId event : path) {
        const Line line = now.outline.lineOf(dataflow.trace().events[event].site);
        items.push_back(optionToGoTo(now,
                                     (items.empty() ? "" : "← ") +
                                         nameOfEvent(now.outline, dataflow.trace(), event) + " · " +
                                         now.outline.describe(line),
                                     event));
    }
    return path;
}

std::string quotedList(std::vector<std::string> names) {
    constexpr std::size_t kMostNamesListed = 8;
    for (std::string& name : names) name = "`" + name + "`";
    return listOfNames(names, kMostNamesListed);
}

std::string sentenceAbout(const Outline& outline, const Why& why) {
    std::vector<std::string> functions;
    for (SiteId id = 0; id < why.sites.size(); ++id) {
        const Site& site = outline.site(id);
        if (!why.sites[id] || !isCall(site) || site.hidden) continue;
        const std::string& name = site.expr->function->name;
        if (std::ranges::find(functions, name) == functions.end()) functions.push_back(name);
    }
    std::vector<std::string> givens;
    for (const Variable* given : why.givens) {
        if (!given->name.starts_with("webgl_")) givens.push_back(given->name);
    }
    std::string text = "Only the lit lines fed it";
    if (!functions.empty()) text += ", through " + quotedList(functions);
    if (!givens.empty()) text += ", from " + quotedList(givens);
    return text + "." + (why.partial ? kPartialRunNote : "");
}

std::string nameOfOutput(OutputIndex output) {
    return output == 0              ? "colour"
           : output == kDepthOutput ? "depth"
                                    : "value in output " + std::to_string(output);
}

class WhyTool final : public Tool {
public:
    void forgetRun() override {
        why_.reset();
        fed_.reset();
        path_.clear();
        onward_ = under_ = {};
    }

    bool examineRun(const Situation& now, Deadline /*deadline*/) override {
        const ToolChoice& asked = now.asked;
        const EventId subject = asked.subject ? now.occurrences->eventOf(*asked.subject) : kNoEvent;
        if (asked.subject && subject == kNoEvent) return true;
        const Dataflow dataflow(now.outline, now.probed->trace);
        why_ = asked.subject
                   ? whyValue(dataflow, subject, asked.scalar, scalarsAskedOf(now.outline, asked))
                   : whyOutput(dataflow, channelsAskedOf(asked), asked.output);
        const std::vector<EventId> path = listPath(now, dataflow, subject, path_);
        offerTexelSources(now, why_->reads, asked.tool, onward_);
        offerCorners(now, why_->givenCells, onward_);
        if (!asked.subject && asked.output == 0) offerWhatIsUnder(now, under_);
        if (why_->lines.empty() && isOfGivenDepth(now)) offerPosition(now, onward_);
        // Both columns of a comparison are picked by one rule.
        if (!now.second.run) fed_.emplace(*now.occurrences).prefer(why_->events, path, now.chosen);
        return true;
    }

    [[nodiscard]] const Occurrences* occurrences() const override {
        return fed_ ? &*fed_ : nullptr;
    }

    [[nodiscard]] ToolView view(const Situation& now, const Findings& findings) const override {
        const ToolChoice& asked = now.asked;
        const bool discarded = now.probed && now.probed->trace.discarded;
        const bool isVertex = now.outline.program().stage == Stage::Vertex;
        ToolView view{asked.subject ? "Why " + subjectName(now.outline, asked) + " has this value"
                      : isVertex    ? "Why this vertex has its outputs"
                      : discarded   ? "Why this pixel is discarded"
                                    : "Why this pixel has this " + nameOfOutput(asked.output)};
        if (asked.subject || (!isVertex && asked.output != kDepthOutput))
            addComponentPicker(now.outline, asked, true, view);
        if (why_ && !why_->lines.empty()) {
            view.text = sentenceAbout(now.outline, *why_);
            if (path_.size() > 1) view.items = path_;
        } else if (!findings.pending) {
            view.text = asked.subject         ? "It did not run at this pixel."
                        : isOfGivenDepth(now) ? kDepthIsGiven
                                              : "No line fed this pixel.";
        }
        view.text += under_.text + onward_.text;
        view.items.insert(view.items.begin(), under_.items.begin(), under_.items.end());
        view.items.insert(view.items.end(), onward_.items.begin(), onward_.items.end());
        return view;
    }

    void mark(const Situation& now, const MarkedCode& code, LineMarks& marks) const override {
        std::vector<Line>& lit = marks.lit.emplace();
        if (!why_) return;
        const auto light = [&](Line line) {
            if (std::ranges::find(lit, line) == lit.end()) lit.push_back(line);
        };
        if (code.function) {
            const Trace& trace = now.probed->trace;
            for (const EventId event : code.ownEvents(now.outline, trace)) {
                if (why_->events[event]) light(now.outline.lineOf(trace.events[event].site));
            }
            return;
        }
        lit = why_->lines;
        for (const Outline::Entry& entry : now.outline.entries()) {
            const bool fed = entry.site == kNoSite
                                 ? std::ranges::count(why_->givens, entry.variable) > 0
                                 : why_->sites[entry.site];
            if (fed) light(entry.line);
        }
    }

private:
    std::optional<Why> why_;
    std::optional<Occurrences> fed_;
    std::vector<ToolOption> path_;
    ToolView onward_;  // Into the buffers and the corners that fed it.
    ToolView under_;   // To what a captured draw was blended over.
};

}  // namespace
}  // namespace deferred

extern const ToolKind kWhyTool{
    .name = "why",
    .label = "Why",
    .rank = 10,
    .inBar = {"Why?", "Light only the lines that fed this pixel"},
    .forValue = {"Why?", "Light only the lines that fed this value"},
    .takesSubject = anyValue,
    .open = makeTool<WhyTool>,
};

}  // namespace fragscope
