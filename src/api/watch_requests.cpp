// Requests that list and change a figure's watches.

#include "api/code_replies.h"
#include "api/mapped.h"
#include "api/open_figure.h"
#include "api/picture.h"
#include "figure/watch_view.h"

namespace fragscope::api {

struct WatchedValue {
    WatchSpec spec;
    std::string flaw;
    std::optional<ValueText> value;
    std::string note;
    bool stale = false;
    std::optional<std::uint32_t> thumbnail;  // A number that changes whenever that does.
    bool shown = false;
    bool canFind = false;
};

struct WhichWatch {
    std::uint32_t index = 0;
};

namespace {

std::vector<WatchedValue> listWatches(const OpenFigure& open) {
    return mapped(watchRows(open.figure), [](const WatchRow& row) {
        return WatchedValue{row.spec,
                            row.flaw,
                            row.value ? std::optional(valueTextOf(*row.value)) : std::nullopt,
                            row.note,
                            row.stale,
                            row.thumbnail ? std::optional(row.thumbnailRevision) : std::nullopt,
                            row.shown,
                            row.canFind};
    });
}

/// None if `setWatch` would take it.
Refusal tryWatch(const OpenFigure& open, const SetWatch& request) {
    FigureState trial = open.figure.state();
    return request.change(trial, open.figure);
}

WatchSpec suggestWatch(const OpenFigure& open) { return suggestedWatch(open.figure); }

Result<Picture> giveThumbnail(const OpenFigure& open, const WhichWatch& request) {
    const auto& watches = open.figure.watches();
    if (request.index >= watches.size() || watches[request.index]->thumbnail().width == 0)
        return Failure{FailureKind::NotFound, "that watch has no thumbnail"};
    return pictureOf(watches[request.index]->thumbnail());
}

constexpr std::array kWatchRoutes{
    deferredRoute<listWatches>("watches"),
    deferredRoute<suggestWatch>("suggestWatch"),
    deferredRoute<tryWatch>("refusalOfWatch"),
    deferredRoute<giveThumbnail>("watchThumbnail"),
    deferredRoute<applyOrRefuse<SetWatch>>("setWatch"),
    deferredRoute<applyOrRefuse<RemoveWatch>>("removeWatch"),
    deferredRoute<applyOrRefuse<ToggleWatch>>("toggleWatch"),
    deferredRoute<applyOrRefuse<FindWatch>>("findWatch"),
};

}  // namespace

Routes<OpenFigure> watchRoutes() { return kWatchRoutes; }

}  // namespace fragscope::api
