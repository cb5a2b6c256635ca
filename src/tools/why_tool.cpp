// Which lines fed the colour, or any value, at the probed pixel.

#include <algorithm>

#include "inspect/format.h"
#include "inspect/why.h"
#include "tools/panel_parts.h"

namespace fragscope {
namespace {

constexpr std::size_t kMostNamesListed = 8;
constexpr int kLinesInSight = 80;

std::string listOfNames(const std::vector<std::string>& names) {
    std::string text;
    for (std::size_t i = 0; i < std::min(names.size(), kMostNamesListed); ++i) {
        text += (i == 0 ? "`" : i + 1 == names.size() ? " and `" : ", `") + names[i] + "`";
    }
    return names.size() > kMostNamesListed
               ? text + " and " + std::to_string(names.size() - kMostNamesListed) + " more"
               : text;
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
    if (!functions.empty()) text += ", through " + listOfNames(functions);
    if (!givens.empty()) text += ", from " + listOfNames(givens);
    return text + "." + (why.partial ? kPartialRunNote : "");
}

/// A way to the lit lines of long code. GLSL defines before use, so callers come first.
std::vector<ToolOption> litFunctions(const Situation& now, const Why& why) {
    std::vector<ToolOption> items;
    for (const Function& function : now.outline.program().functions) {
        Span end = function.span;
        end.begin = end.end;
        if (!function.body || end.file != 0) continue;
        const auto first = std::ranges::lower_bound(why.lines, now.outline.lineOf(function.span));
        const auto last = std::ranges::upper_bound(why.lines, now.outline.lineOf(end));
        if (first >= last) continue;
        const auto later = [&](const ToolOption& item) { return item.line < *first; };
        items.insert(
            std::ranges::find_if(items, later),
            {function.name + " · " + countOf(last - first, "line"), now.asked, {}, *first});
    }
    return items;
}

class WhyTool final : public Tool {
public:
    void forgetRun() override { why_.reset(); }

    bool examineRun(const Situation& now, Deadline /*deadline*/) override {
        const ToolChoice& asked = now.asked;
        if (!asked.subject) {
            why_ = whyOutput(Dataflow(now.outline, now.probed->trace), asked.scalar);
        } else if (const EventId event = now.occurrences->eventOf(*asked.subject);
                   event != kNoEvent) {
            why_ = whyValue(Dataflow(now.outline, now.probed->trace), event, asked.scalar,
                            scalarsAskedOf(now.outline, asked));
        }
        return true;
    }

    [[nodiscard]] ToolView view(const Situation& now, const Findings& findings) const override {
        const ToolChoice& asked = now.asked;
        const bool discarded = now.probed && now.probed->trace.discarded;
        ToolView view{asked.subject ? "Why " + subjectName(now.outline, asked) + " has this value"
                      : discarded   ? "Why this pixel is discarded"
                                    : "Why this pixel has this colour"};
        addComponentPicker(now.outline, asked, true, view);
        if (why_ && !why_->lines.empty()) {
            view.text = sentenceAbout(now.outline, *why_);
            if (now.outline.shader().files[0].lineCount() > kLinesInSight)
                view.items = litFunctions(now, *why_);
        } else if (!findings.pending) {
            view.text = asked.subject ? "It did not run at this pixel." : "No line fed this pixel.";
        }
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
};

}  // namespace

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
