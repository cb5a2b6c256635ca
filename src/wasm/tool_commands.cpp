// The Inspector's part of a view, and its commands: see web/element/inspect/protocol.ts.

#include <algorithm>
#include <cmath>
#include <utility>

#include "figure/tool_view.h"
#include "inspect/format.h"
#include "wasm/marks_reply.h"

namespace fragscope {
namespace {

/// Plots are sent as whole numbers from 0 to this, which is finer than any is drawn.
constexpr double kPlotHeight = 1000;

void writeOptions(std::string_view name, const std::vector<ToolOption>& options, Reply& reply) {
    reply.key(name).array();
    for (const ToolOption& option : options) {
        reply.object().field("label", option.label).field("selected", option.selected);
        if (option.line) writeLine(*option.line, reply);
        reply.end();
    }
    reply.end();
}

void writeMarch(const RayMarch& march, const std::vector<Pin>& pins, Reply& reply) {
    reply.key("march").object().field("loop", march.loop);
    if (const auto pin = std::ranges::find(pins, march.loop, &Pin::site); pin != pins.end()) {
        reply.field("iteration", pin->iteration);
    }
    reply.key("steps").array();
    for (const RayStep& step : march.steps) {
        if (!std::isfinite(step.along + step.distance)) continue;
        reply.object().field("iteration", step.iteration).field("along", step.along);
        reply.field("distance", step.distance).field("overshot", step.overshot).end();
    }
    reply.end().end();
}

void writeTool(const Session& session, const ToolView& view, Reply& reply) {
    reply.key("tool").object().field("name", session.figure.state().tool.tool->name);
    reply.field("title", view.title).field("text", view.text);
    if (view.progress) reply.field("progress", *view.progress);
    reply.key("pickers").array();
    for (const ToolPicker& picker : view.pickers) {
        reply.object().field("label", picker.label).field("guessed", picker.guessed);
        writeOptions("options", picker.options, reply);
        reply.end();
    }
    reply.end();
    writeOptions("actions", view.actions, reply);
    writeOptions("items", view.items, reply);
    writeLegend(view.legend, reply);
    if (view.plot) writePlot(*view.plot, reply);
    if (view.march) writeMarch(*view.march, session.figure.state().pins, reply);
    if (const auto& shape = view.shape) {
        reply.key("shape").object().field("sound", shape->sound);
        writePoint(reply, "center", shape->center);
        writePoint(reply, "first", shape->axes[0]);
        writePoint(reply, "second", shape->axes[1]);
        writePoint(reply, "uphill", shape->uphill);
        reply.end();
    }
    reply.end();
}

void openTool(Session& session, Call& call, Reply&) {
    ToolChoice choice{toolNamed(call.texts[0])};
    const std::optional<ChosenSite>& chosen = session.figure.state().chosen;
    if (!call.numbers.empty() && call.flag(0) && chosen) {
        choice.subject = chosen->site;
        choice.scalar = chosen->scalar;
    }
    session.figure.apply(OpenTool{choice});
}

/// The list is -2 for the actions, -1 for the items, or a picker's index.
void takeToolOption(Session& session, Call& call, Reply&) {
    const std::optional<ToolView> view = toolView(session.figure);
    const int list = call.integer(0);
    if (!view || list >= std::ssize(view->pickers)) return;
    const std::vector<ToolOption>& options = list == -2   ? view->actions
                                             : list == -1 ? view->items
                                                          : view->pickers[list].options;
    if (call.integer(1) < std::ssize(options))
        session.figure.apply(TakeOption{options[call.integer(1)]});
}

constexpr auto kToolCommands =
    std::to_array<Command>({{"openTool", openTool}, {"takeOption", takeToolOption}});

}  // namespace

std::span<const Command> toolCommands() { return kToolCommands; }

void writePlot(const Plot& plot, Reply& reply) {
    const ValueRange range = plot.range();
    const double span = static_cast<double>(range.high) - range.low;
    const auto heightOf = [&](double number) {
        return span > 0 ? std::round(kPlotHeight * (number - range.low) / span) : kPlotHeight / 2;
    };
    reply.key("plot")
        .object()
        .field("low", formatBrief(range.low))
        .field("high", formatBrief(range.high));
    if (range.low < 0 && range.high > 0) reply.field("zero", heightOf(0));
    reply.key("curves").array();
    for (int component = 0; component < plot.components; ++component) {
        reply.array();
        for (const std::array<float, 4>& point : plot.points) {
            const float number = point.at(component);
            reply.raw(std::isfinite(number) ? std::to_string(static_cast<int>(heightOf(number)))
                                            : "null");
        }
        reply.end();
    }
    reply.end().end();
}

void writeInspection(Session& session, Reply& reply) {
    const Figure& figure = session.figure;
    const Inspector& inspector = figure.inspector();
    const Outline* outline = session.figure.outline();
    if (!outline) return;
    constexpr std::array kMoods{"waiting", "agrees", "differs", "unknown"};
    const GpuStatusLine gpu = gpuStatus(figure);
    reply.key("inspection").object().key("gpu").object().field("summary", gpu.summary);
    reply.field("mood", kMoods.at(static_cast<std::size_t>(gpu.mood))).field("detail", gpu.detail);
    reply.field("followed", session.figure.showsGpuRun()).end();
    writeLineMarks(lineMarks(figure), reply.key("marks"));
    if (const std::optional<ToolView> view = toolView(figure)) writeTool(session, *view, reply);

    const Overlay* overlay = overlayOf(figure);
    if (overlay && std::exchange(session.sentSurvey, inspector.overlayRevision()) !=
                       inspector.overlayRevision()) {
        ScriptScreen::showOverlay(overlay->image);
    }
    reply.field("overlaid", overlay != nullptr).end();
}

}  // namespace fragscope
