// Marks, plots and explanations. All of them are deferred, and come with the script that draws
// them.

#include "api/code_scope.h"
#include "api/mapped.h"
#include "api/open_figure.h"
#include "api/translated_settings.h"
#include "diagram/builtin_sketch.h"
#include "diagram/diagram.h"
#include "diagram/point_guess.h"
#include "diagram/winner_drawing.h"
#include "figure/view.h"

namespace fragscope::api {

struct DiagramFacts {
    std::vector<DiagramProblem> problems;
    std::vector<ColoredVariable> variables;
    bool hasPlot = false;
};

/// A site, in the code that `path` leads to.
struct SiteInScope {
    CallPath path;
    SiteId site = kNoSite;
};

struct DrawMarks {
    std::vector<Patch> covered;  // By the front end's own things, which labels keep clear of.
    std::optional<SiteInScope> pointed;  // It is marked too, if it is a point.
};

struct DrawPlot {
    glm::dvec2 size{0};
    AnyNumber budgetSeconds;
};

// Its destructor is called through a pointer, and is deferred only for being in this namespace.
inline namespace deferred {
struct OwnedDiagram : Diagram {
    using Diagram::Diagram;
};
}  // namespace deferred

namespace {

/// What its arms add to the pixel's own size.
constexpr double kCrosshairPx = 22;

Diagram* diagramOf(const OpenFigure& open) {
    return open.diagram && open.diagram->suits(open.figure) ? open.diagram.get() : nullptr;
}

/// It holds until the shader changes.
Result<DiagramFacts> setDiagram(const OpenFigure& open, const DiagramSettings& request) {
    if (!open.figure.good()) return noShader();
    // They name one pass's variables.
    open.diagram = std::make_shared<OwnedDiagram>(
        open.figure, !open.figure.showsAuthorsPass() ? DiagramSettings()
                     : open.translated               ? open.translated->diagram(request)
                                                     : request);
    open.diagramReadsRuns = !request.marks.empty() || !request.plot.empty();
    return DiagramFacts{open.diagram->problems(), open.diagram->variables(open.figure),
                        open.diagram->hasPlot()};
}

/// Calls `use` with the run and the event of the site's occurrence, if it has one.
template <typename Use>
void withOccurrence(const Figure& figure, const SiteInScope& place, Use use) {
    const Result<CodeScope> found = CodeScope::at(figure, place.path);
    const CodeScope* scope = std::get_if<CodeScope>(&found);
    if (!scope || !figure.hasWholeRun() || place.site >= scope->outline().program().sites.size())
        return;
    const ProbedRun run{scope->occurrences(), figure.probed()->inputs, figure.evaluator()};
    if (const EventId event = run.occurrences.eventOf(place.site); event != kNoEvent)
        use(run, event);
}

Drawing drawMarks(const OpenFigure& open, DrawMarks request) {
    const Figure& figure = open.figure;
    Sheet sheet(figure.stage().size,
                mapped(handleMarks(figure), [](const HandleMark& handle) { return handle.point; }));
    if (const std::optional<WinnerMark> winner = winnerMark(figure)) drawWinner(*winner, sheet);
    if (Diagram* diagram = diagramOf(open)) diagram->drawMarks(figure, sheet);
    if (request.pointed) {
        withOccurrence(figure, *request.pointed, [&](const ProbedRun& run, EventId event) {
            markAsPoint(run, figure.viewport(), event, sheet);
        });
    }
    const ProbeMark probe = probeMark(figure);
    const double reach = probe.pixelSize + kCrosshairPx;
    request.covered.push_back({probe.point, {reach, 4}});
    request.covered.push_back({probe.point, {4, reach}});
    return std::move(sheet).finish(std::move(request.covered));
}

std::vector<DiagramProblem> listBentSpaces(const OpenFigure& open) {
    Diagram* diagram = diagramOf(open);
    return diagram ? diagram->bentSpaces(open.figure) : std::vector<DiagramProblem>();
}

/// None if it needs more time: ask again.
std::optional<Drawing> drawPlot(const OpenFigure& open, const DrawPlot& request) {
    Diagram* diagram = diagramOf(open);
    if (!diagram) return Drawing{request.size};
    return diagram->drawPlot(open.figure, request.size,
                             Deadline::after(request.budgetSeconds.value));
}

std::optional<BuiltinSketch> sketchSite(const OpenFigure& open, const SiteInScope& request) {
    std::optional<BuiltinSketch> sketch;
    withOccurrence(open.figure, request, [&](const ProbedRun& run, EventId event) {
        sketch = sketchBuiltin(run, event);
    });
    return sketch;
}

constexpr std::array kDiagramRoutes{
    deferredRoute<setDiagram>("setDiagram"),     deferredRoute<drawMarks>("drawMarks"),
    deferredRoute<listBentSpaces>("bentSpaces"), deferredRoute<drawPlot>("drawPlot"),
    deferredRoute<sketchSite>("sketch"),
};

}  // namespace

Routes<OpenFigure> diagramRoutes() { return kDiagramRoutes; }

}  // namespace fragscope::api
