// Requests that choose how a picture is coloured, from its histogram or from the editor's menu.

#include "api/open_figure.h"
#include "figure/picture_choice.h"

namespace fragscope::api {

struct Channels {
    std::vector<std::string> names;
    std::optional<int> shown;  // None for all of them.
};

namespace {

Channels listChannels(const OpenFigure& open) {
    const Outline* outline = open.figure.outline();
    if (!outline || open.figure.shownWatch()) return {};
    return {channelNames(*outline, open.figure.state()),
            shownChannel(*outline, open.figure.state())};
}

std::optional<Histogram> giveHistogram(const OpenFigure& open) {
    return open.figure.painter().histogram();
}

constexpr std::array kPictureRoutes{
    deferredRoute<listChannels>("channels"),
    deferredRoute<giveHistogram>("histogram"),
    deferredRoute<applyOrRefuse<ShowChannel>>("showChannel"),
    deferredRoute<applyOrRefuse<SetRange>>("setRange"),
};

}  // namespace

Routes<OpenFigure> pictureRoutes() { return kPictureRoutes; }

}  // namespace fragscope::api
