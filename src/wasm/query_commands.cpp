// Commands that answer a question and change nothing.

#include "figure/view.h"
#include "hosts/shadertoy_export.h"
#include "inspect/frame_scan.h"
#include "inspect/probe_report.h"
#include "wasm/session.h"

namespace fragscope {
namespace {

void probePixel(Session& session, Call& call, Reply& reply) {
    Figure& figure = session.figure;
    if (figure.broken()) return;
    const glm::dvec2 pixel = call.pair(0);
    const glm::ivec2 frame = figure.viewport().frame;
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= frame.x || pixel.y >= frame.y) {
        reply.value("the pixel is outside the frame, which is " + std::to_string(frame.x) + " by " +
                    std::to_string(frame.y));
        return;
    }
    const Trace trace =
        figure.evaluator().probe(figure.inputs(), {call.integer(0), call.integer(1)});
    reply.raw(probeJson(*figure.outline(), trace));
}

void readVariable(Session& session, Call& call, Reply& reply) {
    const auto value = readValue(session.figure, call.texts[0], call.integer(0));
    if (!value || !value->ran) return;
    reply.object().field("type", value->type.name()).key("shown");
    writeValue(*value, reply);
    reply.key("value").array();
    for (std::uint32_t i = 0; i < value->words.size(); ++i) {
        reply.value(numberOf(value->type.baseAt(i), value->words[i]));
    }
    reply.end().end();
}

void countOperations(Session& session, Call& call, Reply& reply) {
    const Probed* probed = session.figure.probed();
    if (!probed) return;
    reply.value(static_cast<double>(
        call.texts[0].empty()
            ? probed->trace.operations
            : operationsWithin(*session.figure.outline(), probed->trace, call.texts[0])));
}

void saveSettings(Session& session, Call&, Reply& reply) {
    reply.object();
    for (const auto& [name, text] : savedState(session.figure)) reply.field(name, text);
    reply.end();
}

void listDiagnostics(Session& session, Call&, Reply& reply) {
    constexpr std::array kSeverities{"error", "warning", "note"};
    const std::vector<SourceFile>& files = session.figure.checked().files;
    reply.array();
    for (const Diagnostic* diagnostic : currentDiagnostics(session.figure)) {
        const SourceFile& file = files[diagnostic->span.file];
        const Position position = file.positionOf(diagnostic->span.begin);
        // Editors count UTF-16 units.
        const auto unitsBefore = [&](std::uint32_t offset) {
            int units = 0;
            for (const unsigned char byte : std::string_view(file.text()).substr(0, offset)) {
                units += byte >= 0xF0 ? 2 : (byte & 0xC0U) != 0x80;
            }
            return units;
        };
        reply.object().field("severity", kSeverities[static_cast<int>(diagnostic->severity)]);
        reply.field("file", file.name()).field("line", position.line);
        reply.field("column", position.column).field("message", diagnostic->message);
        reply.field("from", unitsBefore(diagnostic->span.begin));
        reply.field("to", unitsBefore(diagnostic->span.end));
        reply.field("text", formatDiagnostic(*diagnostic, files)).end();
    }
    reply.end();
}

void listVariables(Session& session, Call&, Reply& reply) {
    constexpr std::array kStorages{"local", "parameter", "global", "uniform", "input", "output"};
    reply.array();
    const Shader* shader = session.figure.shader().get();
    for (const Program* program :
         {shader ? shader->fragment.get() : nullptr, shader ? shader->vertex.get() : nullptr}) {
        if (!program) continue;
        for (const Variable& variable : program->variables) {
            const SourceFile& file = shader->files[variable.span.file];
            if (variable.system != SystemValue::None || file.role() == FileRole::Hidden) continue;
            reply.object().field("name", variable.name).field("type", variable.type.name());
            reply.field("storage", kStorages[static_cast<int>(variable.storage)]);
            reply.field("stage", program->stage == Stage::Vertex ? "vertex" : "fragment");
            reply.field("file", file.name()).field("line", file.lineOf(variable.span.begin));
            reply.field("function", variable.function ? variable.function->name : "");
            reply.field("comment", variable.comment).end();
        }
    }
    reply.end();
}

void highlightText(Session&, Call& call, Reply& reply) {
    const SourceFile file("", std::move(call.texts[0]), FileRole::Author);
    reply.array();
    for (const std::vector<CodeRun>& runs : highlight(file, nullptr)) writeRuns(runs, 0, reply);
    reply.end();
}

void readShadertoyExport(Session&, Call& call, Reply& reply) {
    if (!isShadertoyExport(call.texts[0])) return;
    const ShadertoyImport imported = importShadertoy(call.texts[0]);
    reply.object().field("title", imported.title).field("error", imported.error);
    reply.field("main", imported.sources.main).key("files").object();
    for (const auto& [name, text] : imported.sources.files) reply.field(name, text);
    reply.end().end();
}

constexpr Command kQueryCommands[]{
    {"view", [](Session& s, Call&, Reply& reply) { writeView(s, reply); }},
    {"probe", probePixel},
    {"read", readVariable},
    {"operations", countOperations},
    {"save", saveSettings},
    {"diagnostics", listDiagnostics},
    {"problems",
     [](Session& s, Call&, Reply& reply) { writeProblems(attributeProblems(s.figure), reply); }},
    {"variables", listVariables},
    {"highlight", highlightText},
    {"importShadertoy", readShadertoyExport},
};

}  // namespace

std::span<const Command> queryCommands() { return kQueryCommands; }

}  // namespace fragscope
