#include "session/session.h"

#include <algorithm>

#include "figure/site_names.h"

namespace fragscope {
namespace {

constexpr double kCloseUpPixels = 16;

}  // namespace

Session::Session(Screen* screen, Gpu* gpu) : LiveFigure(screen, gpu) {
    const std::string all = "all";
    figure.setAttribute("controls", &all);
}

void Session::load(Document document) {
    if (document.graph) {
        graph.emplace(figure, std::move(*document.graph));
    } else {
        figure.load(std::move(document.bundle));
    }
}

bool Session::update(double seconds, Deadline deadline) {
    if (graph) graph->update();
    const bool busy = advance(seconds, deadline);
    updateValues(deadline);
    return busy;
}

void Session::updateValues(Deadline deadline) {
    if (graph) graph->update();
    figure.updateValues(deadline);
    debugger.update();
    if (graph) graph->updateReadings();
}

void Session::toggleCloseUp() {
    const Viewport& viewport = figure.viewport();
    const Lens close{viewport.positionFromPixel(figure.pixel()),
                     std::max(1.0, std::min(viewport.frame.x, viewport.frame.y) / kCloseUpPixels)};
    figure.apply(SetLens{figure.state().lens.zoom > 1 ? Lens() : close});
}

void Session::chooseNextLine(int direction) {
    if (figure.broken()) return;
    const Outline& outline = *figure.outline();
    const auto& chosen = figure.state().chosen;
    Line line = chosen ? lineOfChoice(outline, *chosen) : Line();
    const int count = outline.shader().files[line.file].lineCount();
    if (!chosen && direction < 0) line.number = count + 1;
    for (line.number += direction; line.number >= 1 && line.number <= count;
         line.number += direction) {
        if (const std::optional<SiteId> site = outline.siteOfLine(line)) {
            figure.apply(ChooseSite{site, true});
            reveal = line;
            return;
        }
    }
}

void Session::runTo(Line line) {
    if (!debugger.runTo(line)) {
        status = "Line " + std::to_string(line.number) + " does not run at this pixel.";
    }
}

void Session::reset() {
    debugger.stop();
    figure.apply(Reset{.keepsImagesAndSize = true});
    if (graph) graph->touch();
}

std::string_view baseName(std::string_view path) { return path.substr(path.find_last_of('/') + 1); }

}  // namespace fragscope
