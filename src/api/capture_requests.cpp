// Requests about a captured frame. They come with the script that shows its draws.

#include "api/open_figure.h"
#include "api/picture.h"
#include "capture/draw_list.h"
#include "figure/capture_view.h"
#include "figure/captured_frame.h"
#include "figure/draw_commands.h"

namespace fragscope::api {

struct ListedDraw {
    static constexpr bool kIsDeferred = true;  // See api/codec.h.
    std::string description;
    std::string target;
};

struct DrawThumbnail {
    int number = 1;
    int side = 1;  // In pixels.
};

/// Of the run on show.
struct CapturedRun {
    static constexpr bool kIsDeferred = true;  // See api/codec.h.
    std::string_view verdict;
    std::string text;
    std::optional<int> line;  // Where to start reading.
};

namespace {

constexpr int kLongestThumbnailSide = 512;

Failure noCapture() { return {FailureKind::NotFound, "this is no captured frame"}; }

/// None unless the figure has a capture.
std::vector<ListedDraw> listDraws(const OpenFigure& open) {
    std::vector<ListedDraw> draws;
    const Capture* capture = open.figure.captured() ? open.figure.captured()->capture() : nullptr;
    for (int number = 1; capture && number <= capture->drawCount(); ++number)
        draws.push_back({describeDraw(*capture, number), capture->targetOf(number).name});
    return draws;
}

Result<Picture> giveDrawThumbnail(const OpenFigure& open, const DrawThumbnail& request) {
    if (!open.figure.captured()) return noCapture();
    const Capture& capture = *open.figure.captured()->capture();
    if (request.number < 1 || request.number > capture.drawCount())
        return Failure{FailureKind::NotFound, "the capture has no such draw"};
    return pictureOf(
        thumbnailOf(capture, request.number, std::clamp(request.side, 1, kLongestThumbnailSide)));
}

Result<CapturedRun> giveCapturedRun(const OpenFigure& open) {
    if (!open.figure.captured()) return noCapture();
    const PageVerdict verdict = pageVerdict(open.figure).value_or(PageVerdict());
    return CapturedRun{verdict.name(), verdict.text, lineOfResult(open.figure)};
}

constexpr std::array kCaptureRoutes{
    deferredRoute<listDraws>("draws"),
    deferredRoute<giveDrawThumbnail>("drawThumbnail"),
    deferredRoute<giveCapturedRun>("capturedRun"),
    deferredRoute<applyOrRefuse<ShowDraw>>("showDraw"),
};

}  // namespace

Routes<OpenFigure> captureRoutes() { return kCaptureRoutes; }

}  // namespace fragscope::api
