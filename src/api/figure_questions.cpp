// What scripts and the site builder ask of a figure, apart from its view.

#include <utility>

#include "api/code_replies.h"
#include "api/mapped.h"
#include "api/open_figure.h"
#include "api/probe_report.h"
#include "figure/view.h"
#include "inspect/frame_scan.h"
#include "inspect/probe_report.h"

namespace fragscope::api {

/// Any whole numbers, so that a pixel far outside the frame is refused like one just outside it.
struct ProbePixel {
    double x = 0;
    double y = 0;
};

struct ReadVariable {
    std::string name;
    std::optional<int> line;  // With none, its last value.
};

struct VariableValue {
    std::string type;
    ValueText shown;
    std::vector<AnyNumber> value{};
};

/// At the probed pixel.
struct CountOperations {
    std::optional<std::string> within;  // The calls to this function, or else the whole run.
};

struct PlacedDiagnostic {
    Severity severity = Severity::Error;
    std::string file;
    int line = 0;
    int column = 0;
    std::string message;
    int from = 0;  // UTF-16 offsets in the file, as editors count.
    int to = 0;
    std::string text;  // As the command line prints it.
};

struct DeclaredVariable {
    std::string name;
    std::string type;
    Storage storage = Storage::Local;
    Stage stage = Stage::Fragment;
    std::string file;
    int line = 0;
    std::string function;  // Empty at file scope.
    std::string comment;
};

/// Any text at all. The figure's shader, if it has one, says which names are uniforms.
struct Highlight {
    std::string text;
    int firstLine = 1;
    std::optional<Language> language;  // By default, that of the figure's text.
};

namespace {

Result<Prewritten<ProbeReport>> probePixel(const OpenFigure& open, const ProbePixel& request) {
    const Figure& figure = open.figure;
    if (figure.broken()) return noShader();
    if (!figure.hasFrame() || (figure.awaitsFrame() && !figure.state().playing))
        return Failure{FailureKind::NoValues, "the frame has not been drawn yet"};
    const glm::ivec2 frame = figure.viewport().frame;
    if (request.x < 0 || request.y < 0 || request.x >= frame.x || request.y >= frame.y) {
        return Failure{FailureKind::NotFound, "the pixel is outside the frame, which is " +
                                                  std::to_string(frame.x) + " by " +
                                                  std::to_string(frame.y)};
    }
    const Pixel pixel{static_cast<int>(request.x), static_cast<int>(request.y)};
    const Trace trace = figure.evaluator().probe(figure.inputs(), pixel);
    return Prewritten<ProbeReport>{probeJson(*figure.outline(), trace, &figure.inputs())};
}

Result<VariableValue> readVariable(const OpenFigure& open, const ReadVariable& request) {
    if (auto failure = lackOfValues(open.figure)) return *failure;
    const auto value = readValue(open.figure, open.nameFor(request.name), request.line.value_or(0));
    if (!value || !value->ran) {
        return Failure{FailureKind::NotFound, "`" + request.name + "` has no value there"};
    }
    VariableValue reply{value->type.name(open.figure.shader()->language()), valueTextOf(*value)};
    for (std::uint32_t i = 0; i < value->words.size(); ++i) {
        reply.value.push_back({numberOf(value->type.baseAt(i), value->words[i])});
    }
    return reply;
}

Result<std::uint64_t> countOperations(const OpenFigure& open, const CountOperations& request) {
    if (auto failure = lackOfValues(open.figure)) return *failure;
    if (!open.figure.hasWholeRun()) return Failure{FailureKind::NoValues, "the pointer is moving"};
    const Trace& trace = open.figure.probed()->trace;
    return static_cast<std::uint64_t>(
        request.within ? operationsWithin(*open.figure.outline(), trace, *request.within)
                       : trace.operations);
}

Settings saveState(const OpenFigure& open) { return savedState(open.figure); }

std::vector<SettingProblem> listProblems(const OpenFigure& open) {
    return attributeProblems(open.figure);
}

int utf16UnitsBefore(const SourceFile& file, std::uint32_t offset) {
    int units = 0;
    for (const unsigned char byte : std::string_view(file.text()).substr(0, offset)) {
        units += byte >= 0xF0 ? 2 : (byte & 0xC0U) != 0x80;
    }
    return units;
}

std::vector<PlacedDiagnostic> listDiagnostics(const OpenFigure& open) {
    const std::vector<SourceFile>& files = open.figure.checked().files;
    return mapped(currentDiagnostics(open.figure), [&](const Diagnostic* diagnostic) {
        const SourceFile& file = files[diagnostic->span.file];
        const Position position = file.positionOf(diagnostic->span.begin);
        return PlacedDiagnostic{.severity = diagnostic->severity,
                                .file = file.name(),
                                .line = position.line,
                                .column = position.column,
                                .message = diagnostic->message,
                                .from = utf16UnitsBefore(file, diagnostic->span.begin),
                                .to = utf16UnitsBefore(file, diagnostic->span.end),
                                .text = formatDiagnostic(*diagnostic, files)};
    });
}

std::vector<DeclaredVariable> listVariables(const OpenFigure& open) {
    std::vector<DeclaredVariable> list;
    const std::shared_ptr<const Shader> shader = open.figure.shader();
    if (!shader) return list;
    for (const Program* program : {shader->fragment.get(), shader->vertex.get()}) {
        if (!program) continue;
        for (const Variable& variable : program->variables) {
            const SourceFile& file = shader->files[variable.span.file];
            if (variable.system != SystemValue::None || file.role() == FileRole::Hidden) continue;
            list.push_back({.name = variable.name,
                            .type = variable.type.name(shader->language()),
                            .storage = variable.storage,
                            .stage = program->stage,
                            .file = file.name(),
                            .line = file.lineOf(variable.span.begin),
                            .function = variable.function ? variable.function->name : "",
                            .comment = variable.comment});
        }
    }
    return list;
}

Result<std::vector<std::vector<TextRun>>> highlightText(const OpenFigure& open, Highlight request) {
    const SourceFile file("", std::move(request.text), FileRole::Author);
    if (auto failure = lackOfLine(file, request.firstLine)) return *failure;
    const auto lines = highlight(file, request.language.value_or(open.figure.checked().language),
                                 open.figure.shader().get());
    return mapped(std::span(lines).subspan(request.firstLine - 1),
                  [](const std::vector<CodeRun>& runs) { return textRunsOf(runs); });
}

constexpr std::array kQuestionRoutes{
    route<probePixel>("probe"),
    route<readVariable>("read"),
    deferredRoute<countOperations>("operations"),
    route<saveState>("save"),
    route<listDiagnostics>("diagnostics"),
    route<listProblems>("problems"),
    deferredRoute<listVariables>("variables"),
    deferredRoute<highlightText>("highlight"),
};

}  // namespace

Routes<OpenFigure> questionRoutes() { return kQuestionRoutes; }

}  // namespace fragscope::api
