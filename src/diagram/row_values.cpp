#include "diagram/row_values.h"

#include <cmath>

namespace fragscope {

std::optional<Component> componentNamed(const Outline& outline, const std::string& text) {
    if (const Variable* whole = variableNamed(outline, text); whole && whole->type.isScalar())
        return Component{text};
    if (text.size() < 3 || text[text.size() - 2] != '.') return {};
    const std::string name = text.substr(0, text.size() - 2);
    const Variable* vector = variableNamed(outline, name);
    const std::size_t letter = std::string_view("xyzwrgbastpq").find(text.back());
    if (!vector || !vector->type.isVector() || letter == std::string_view::npos ||
        letter % 4 >= vector->type.rows) {
        return {};
    }
    return Component{name, static_cast<int>(letter % 4)};
}

bool RowValues::advance(const ProbedRun& run, Deadline deadline) {
    // Where the probed pixel has no such value, the site that it last had will do.
    std::optional<Selector> selector = selector_;
    if (const auto value = namedValue(run.occurrences, run.inputs, component_.variable)) {
        const EventId event = eventOfValue(run, *value);
        const SiteId site = event == kNoEvent ? value->site : run.trace().events[event].site;
        if (site != kNoSite) selector = run.outline().selectorFor(site, run.occurrences.pins());
    }
    if (selector &&
        (selector != selector_ || row_ != run.trace().pixel.y || inputs_ != run.inputs)) {
        selector_ = selector;
        row_ = run.trace().pixel.y;
        inputs_ = run.inputs;
        job_ = run.evaluator.startFrame(inputs_, {Rect{0, row_, inputs_.width, 1}, selector_});
    }
    if (!job_) return true;
    if (!advanceUntil(*job_, deadline)) return false;
    raster_ = std::move(job_->raster());
    job_.reset();
    return true;
}

double RowValues::at(int x) const {
    const bool known = x < raster_.rect.width && (raster_.flags[x] & kReached) != 0;
    return known ? raster_.values[x].at(component_.index) : NAN;
}

}  // namespace fragscope
