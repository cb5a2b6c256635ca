// Requests that move among a figure's passes and frames. They are the commands of
// figure/frame_commands.h, and come with the script that offers them.

#include "api/open_figure.h"
#include "figure/frame_commands.h"
#include "figure/winner_view.h"

namespace fragscope::api {
namespace {

Result<CornersView> giveCorners(const OpenFigure& open) {
    if (!open.figure.good()) return noShader();
    return cornersView(open.figure);
}

constexpr std::array kFrameRoutes{
    deferredRoute<giveCorners>("corners"),
    route<applyOrRefuse<ShowPass>>("showPass"),
    deferredRoute<applyCommand<KeepImageOnShow>>("keepImageOnShow"),
    route<applyCommand<GoToFrame>>("goToFrame"),
    deferredRoute<applyBare<StopSeeking>>("stopSeeking"),
    deferredRoute<applyOrRefuse<FixSize>>("fixSize"),
    route<applyBare<Restart>>("restart"),
    deferredRoute<applyBare<RunAgain>>("runAgain"),
    deferredRoute<applyBare<BringBackInput>>("bringBackInput"),
};

}  // namespace

Routes<OpenFigure> frameRoutes() { return kFrameRoutes; }

}  // namespace fragscope::api
