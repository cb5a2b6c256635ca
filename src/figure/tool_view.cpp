#include "figure/tool_view.h"

#include <cmath>

namespace fragscope {
namespace {

FieldShape shapeOnStage(FieldShape shape, const Viewport& viewport) {
    const glm::dvec2 stageFromPx = viewport.size / glm::dvec2(viewport.frame.x, -viewport.frame.y);
    shape.center = viewport.stageFromPosition(shape.center / glm::dvec2(viewport.frame));
    for (glm::dvec2& axis : shape.axes) axis *= stageFromPx;
    if (const double slope = std::hypot(shape.uphill.x, shape.uphill.y); slope > 0) {
        const glm::dvec2 way = shape.uphill * stageFromPx;
        shape.uphill = way * (slope / std::hypot(way.x, way.y));
    }
    return shape;
}

}  // namespace

std::optional<ToolView> toolView(const Figure& figure) {
    if (!figure.good()) return {};
    std::optional<ToolView> view = figure.inspector().view(figure.situation());
    if (view && view->shape) view->shape = shapeOnStage(*view->shape, figure.viewport());
    if (view && !overlayOf(figure)) view->legend = nullptr;
    return view;
}

const Overlay* overlayOf(const Figure& figure) {
    const Overlay* overlay = figure.inspector().overlay();
    const bool mapped = figure.state().chosen || figure.state().channel || figure.shownWatch();
    return overlay && overlay->legend && mapped ? nullptr : overlay;
}

GpuStatusLine gpuStatus(const Figure& figure) {
    return gpuStatus(figure.gpuOpinion(), figure.showsGpuRun(), figure.broken());
}

LineMarks lineMarks(const Figure& figure) {
    return figure.good() ? figure.inspector().marks(figure.situation()) : LineMarks();
}

LineMarks lineMarks(const Figure& figure, const OpenCall& call) {
    return figure.good() ? figure.inspector().marks(figure.situation(), call) : LineMarks();
}

}  // namespace fragscope
