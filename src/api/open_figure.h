#pragma once

#include <memory>

#include "api/service.h"
#include "figure/live_figure.h"

namespace fragscope {
class Diagram;
namespace wgsl {
class TranslatedSettings;
}
}  // namespace fragscope

namespace fragscope::api {

/// One figure of a page, which the requests of the lists below are about.
struct OpenFigure : LiveFigure {
    using LiveFigure::LiveFigure;

    /// For the next `load`. Its images stay from one to the next, so that an edit sends only text.
    Bundle next;
    /// Making one changes nothing in the figure.
    mutable std::shared_ptr<Diagram> diagram;
    mutable bool diagramReadsRuns = false;  // It has marks or a plot, which need the whole run.
    bool isLive = false;                    // A reader points at it.
    /// Null unless the figure's text was translated from GLSL.
    std::shared_ptr<wgsl::TranslatedSettings> translated;

    void settleBriefRuns() { figure.allowBriefRuns(isLive && !diagramReadsRuns); }
    /// What the figure's text calls the variables that its author names so.
    [[nodiscard]] std::string nameFor(const std::string& name) const;
};

[[nodiscard]] Routes<OpenFigure> commandRoutes();
[[nodiscard]] Routes<OpenFigure> questionRoutes();
[[nodiscard]] Routes<OpenFigure> viewRoutes();
[[nodiscard]] Routes<OpenFigure> toolRoutes();
[[nodiscard]] Routes<OpenFigure> scopeRoutes();
[[nodiscard]] Routes<OpenFigure> editorRoutes();
[[nodiscard]] Routes<OpenFigure> textRoutes();
[[nodiscard]] Routes<OpenFigure> diagramRoutes();
[[nodiscard]] Routes<OpenFigure> pictureRoutes();
[[nodiscard]] Routes<OpenFigure> watchRoutes();
[[nodiscard]] Routes<OpenFigure> frameRoutes();
[[nodiscard]] Routes<OpenFigure> meshRoutes();
[[nodiscard]] Routes<OpenFigure> captureRoutes();
[[nodiscard]] Routes<OpenFigure> translationRoutes();

[[nodiscard]] inline Failure noShader() { return {FailureKind::NoShader, "there is no shader"}; }

/// None if the last text that compiled has been probed.
[[nodiscard]] inline std::optional<Failure> lackOfValues(const Figure& figure) {
    if (!figure.good()) return noShader();
    if (figure.occurrences()) return std::nullopt;
    return Failure{FailureKind::NoValues, "the shader has not been probed yet"};
}

/// None if the file has that line.
[[nodiscard]] inline std::optional<Failure> lackOfLine(const SourceFile& file, int line) {
    if (line >= 1 && line <= file.lineCount()) return std::nullopt;
    return Failure{FailureKind::NotFound, "there is no line " + std::to_string(line)};
}

/// What a command of figure/commands.h gave, as a reply.
[[nodiscard]] inline Result<Done> resultOf(const Figure& figure, Refusal refusal) {
    if (!refusal) return Done();
    return figure.good() ? Failure{FailureKind::Refused, std::move(*refusal)} : noShader();
}

template <typename Command>
Done applyCommand(OpenFigure& open, const Command& command) {
    open.figure.apply(command);
    return {};
}

template <typename Command>
Done applyBare(OpenFigure& open) {
    return applyCommand(open, Command());
}

template <typename Command>
Result<Done> applyOrRefuse(OpenFigure& open, const Command& command) {
    return resultOf(open.figure, open.figure.apply(command));
}

}  // namespace fragscope::api
