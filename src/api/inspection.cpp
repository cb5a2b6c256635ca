// The Inspector's part of a view, and the requests that open and drive its tools.

#include "api/inspection.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "api/mapped.h"
#include "api/open_figure.h"
#include "api/picture.h"
#include "figure/site_names.h"

namespace fragscope::api {

struct OpenNamedTool {
    std::optional<std::string> name;  // With none, the open tool closes.
    std::optional<bool> ofChosen;     // Its subject is the value whose picture is shown.
    std::optional<std::string> of;    // Or it is this variable.
};

enum class OptionList : std::uint8_t { Actions, Items, Picker };

struct TakePanelOption {
    OptionList list = OptionList::Actions;
    std::optional<std::uint32_t> picker;  // Which of them, for that list.
    std::uint32_t index = 0;
};

namespace {

std::vector<PanelOption> panelOptionsOf(const std::vector<ToolOption>& options) {
    return mapped(options, [](const ToolOption& option) {
        return PanelOption{option.label, option.selected, option.line, option.idle};
    });
}

MarchChart marchChartOf(const RayMarch& march, const std::vector<Pin>& pins) {
    MarchChart chart{march.loop};
    if (const auto pin = std::ranges::find(pins, march.loop, &Pin::site); pin != pins.end()) {
        chart.iteration = pin->iteration;
    }
    for (const RayStep& step : march.steps) {
        if (std::isfinite(step.along + step.distance)) chart.steps.push_back(step);
    }
    return chart;
}

inline namespace deferred {

// Inlined, it would be in the first download.
[[gnu::noinline]] ToolPanel panelOf(const Figure& figure) {
    const FigureState& state = figure.state();
    ToolView view = toolView(figure).value_or(ToolView());
    ToolPanel panel{.name = state.tool.tool->name,
                    .title = std::move(view.title),
                    .text = std::move(view.text),
                    .progress = view.progress,
                    .actions = panelOptionsOf(view.actions),
                    .items = panelOptionsOf(view.items),
                    .shape = view.shape,
                    .texels = std::move(view.texels)};
    panel.pickers = mapped(view.pickers, [](const ToolPicker& picker) {
        return PanelPicker{picker.label, picker.guessed, panelOptionsOf(picker.options)};
    });
    if (view.legend) panel.legend = *view.legend;
    if (view.plot) panel.plot = chartOf(*view.plot);
    panel.plotFrames = view.plotFrames;
    if (view.march) panel.march = marchChartOf(*view.march, state.pins);
    return panel;
}

}  // namespace deferred

Result<Done> openNamedTool(OpenFigure& open, const OpenNamedTool& request) {
    ToolChoice choice{request.name ? toolNamed(*request.name) : nullptr};
    if (request.name && !choice.tool) {
        return Failure{FailureKind::NotFound, "no tool is called `" + *request.name + "`"};
    }
    const std::optional<ChosenSite>& chosen = open.figure.state().chosen;
    if (request.ofChosen.value_or(false) && chosen) {
        choice.subject = chosen->site;
        choice.scalar = chosen->scalar;
    }
    if (request.name && request.of && open.figure.good()) {
        if (Refusal refusal =
                readTool(*open.figure.outline(), *request.name + " " + *request.of, choice))
            return resultOf(open.figure, std::move(refusal));
    }
    return resultOf(open.figure, open.figure.apply(OpenTool{choice}));
}

/// Null if there is no such list.
const std::vector<ToolOption>* optionsIn(const ToolView& view, const TakePanelOption& request) {
    if (request.list == OptionList::Actions) return &view.actions;
    if (request.list == OptionList::Items) return &view.items;
    const bool exists = request.picker && *request.picker < view.pickers.size();
    return exists ? &view.pickers[*request.picker].options : nullptr;
}

Result<Done> takePanelOption(OpenFigure& open, const TakePanelOption& request) {
    if (!open.figure.good()) return noShader();
    const std::optional<ToolView> view = toolView(open.figure);
    const std::vector<ToolOption>* options = view ? optionsIn(*view, request) : nullptr;
    if (!options || request.index >= options->size()) {
        return Failure{FailureKind::NotFound, "no open tool has that option"};
    }
    open.figure.apply(TakeOption{(*options)[request.index]});
    return Done();
}

Result<Picture> giveOverlay(const OpenFigure& open) {
    const Overlay* overlay = overlayOf(open.figure);
    if (!overlay) return Failure{FailureKind::NotFound, "no tool lays anything over the picture"};
    return pictureOf(overlay->image);
}

constexpr std::array kToolRoutes{
    route<openNamedTool>("openTool"),
    deferredRoute<takePanelOption>("takeOption"),
    deferredRoute<giveOverlay>("overlay"),
};

}  // namespace

Routes<OpenFigure> toolRoutes() { return kToolRoutes; }

std::optional<Inspection> inspectionOf(const Figure& figure) {
    if (!figure.good()) return std::nullopt;
    Inspection inspection{gpuStatus(figure), lineMarks(figure)};
    if (const ToolKind* tool = figure.state().tool.tool)
        inspection.tool = figure.heldBack() ? ToolPanel{.name = tool->name} : panelOf(figure);
    if (overlayOf(figure)) inspection.overlay = figure.inspector().overlayRevision();
    return inspection;
}

std::vector<OfferedTool> offeredTools() {
    return mapped(toolKinds(), [](const ToolKind* kind) {
        return OfferedTool{kind->name,     kind->label,       kind->inBar,         kind->inTabs,
                           kind->forValue, kind->offeredWhen, kind->needsFragments};
    });
}

}  // namespace fragscope::api
