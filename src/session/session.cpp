#include "session/session.h"

#include <algorithm>

#include "figure/frame_commands.h"
#include "figure/site_names.h"

namespace fragscope {
namespace {

constexpr double kCloseUpPixels = 16;

}  // namespace

Session::Session(Screen* screen, Gpu* gpu) : LiveFigure(screen, gpu) {
    const std::string all = "all";
    figure.setAttribute("controls", &all);
    figure.keepHostShape(true);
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
    figure.updateValues(deadline, true);
    debugger.update();
    if (graph) graph->updateReadings();
}

void Session::showPass(const std::string& name, std::optional<int> face) {
    if (const Refusal refusal = figure.apply(ShowPass{name, face})) status = *refusal;
    debugger.update();
}

void Session::showNextPass(int direction) {
    const CheckedPasses& passes = figure.checkedPasses();
    const std::size_t step = direction > 0 ? 1 : passes.size() - 1;
    showPass(passes[(shownPassIndex() + step) % passes.size()].name);
}

std::size_t Session::shownPassIndex() const {
    const CheckedPasses& passes = figure.checkedPasses();
    return std::ranges::find(passes.begin(), passes.end() - 1, figure.state().pass,
                             &CheckedPass::name) -
           passes.begin();
}

void Session::stepFrame(int direction) {
    figure.apply(GoToFrame{figure.state().host.timing().number + direction});
}

void Session::toggleMouseFeed() {
    const bool on = !figure.state().dragSetsMouse;
    status = on ? "Dragging now sets the shader's mouse." : "Dragging now probes.";
    figure.apply(DragSetsMouse{on});
}

bool Session::readsKeyboard() const {
    return figure.passes() && fragscope::readsKeyboard(*figure.passes(), figure.state());
}

bool Session::canKeepImage() const {
    return !figure.state().pass.empty() && !figure.showsVertices() &&
           figure.viewport().frame == figure.frame();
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

void Session::chooseNode(NodeId id) {
    graph->select({id});
    graph->showField(id);
    const auto code = graph->code().nodes.find(id);
    if (code != graph->code().nodes.end()) reveal = {0, code->second.uses[0].line};
}

void Session::runTo(Line line) {
    if (!debugger.runTo(line)) {
        status = "Line " + std::to_string(line.number) + " does not run at this pixel.";
    }
}

void Session::goToDefinition(const NameLink& link) {
    trail.push_back(figure.outline()->lineOf(link.use));
    reveal = landing = figure.outline()->lineOf(link.definition);
}

void Session::goToPointedName() {
    if (figure.broken() || !pointedLine || !pointedByte) return;
    // The text may have been loaded again since the pointer was placed.
    const std::vector<SourceFile>& files = figure.shader()->files;
    const auto [file, line] = *pointedLine;
    if (file >= files.size() || line > files[file].lineCount()) return;
    for (const NameLink& link : nameLinksOn(*figure.shader(), file, line)) {
        if (link.use.begin <= *pointedByte && *pointedByte < link.use.end)
            return goToDefinition(link);
    }
    status = "No name that the shader or the library defines is under the pointer.";
}

void Session::goBack() {
    if (trail.empty()) return;
    reveal = landing = trail.back();
    trail.pop_back();
    wantedPane = "Code";
}

void Session::reset() {
    debugger.stop();
    figure.apply(Reset{.keepsImagesAndSize = true});
    if (graph) graph->touch();
}

std::string_view baseName(std::string_view path) { return path.substr(path.find_last_of('/') + 1); }

}  // namespace fragscope
