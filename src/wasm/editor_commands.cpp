// Commands for the editor. They speak of the last text that compiled, even while a later one is
// broken: the editor knows where its lines have moved to.

#include <algorithm>

#include "authoring/definitions.h"
#include "figure/site_names.h"
#include "figure/view.h"
#include "wasm/session.h"

namespace fragscope {
namespace {

std::optional<std::uint32_t> editedFile(const Figure& figure, const std::string& name) {
    if (!figure.shader()) return std::nullopt;
    const std::vector<SourceFile>& files = figure.shader()->files;
    for (std::uint32_t file = 0; file < files.size(); ++file) {
        if (files[file].name() == name && files[file].role() == FileRole::Author) return file;
    }
    return std::nullopt;
}

void writeDefinitions(const std::vector<Definition>& definitions, Reply& reply) {
    constexpr std::array kKinds{"keyword", "type", "function", "variable", "uniform"};
    for (const Definition& each : definitions) {
        reply.object().field("name", each.name).field("kind", kKinds[static_cast<int>(each.kind)]);
        reply.field("signature", each.signature).field("help", each.help);
        reply.field("include", each.include).field("file", each.file).field("line", each.line);
        reply.field("lastLineInScope", each.lastLineInScope).end();
    }
}

void listDefinitions(Session& session, Call& call, Reply& reply) {
    const Shader* shader = session.figure.shader().get();
    reply.array();
    if (call.texts[0] == "library") {
        writeDefinitions(libraryDefinitions(), reply);
    } else {
        if (shader) writeDefinitions(shaderDefinitions(*shader), reply);
        writeDefinitions(languageDefinitions(shader ? shader->fragment->dialect : Dialect::Es300),
                         reply);
    }
    reply.end();
}

void highlightLastLines(Session& session, Call& call, Reply& reply) {
    const SourceFile file("", std::move(call.texts[0]), FileRole::Author);
    const auto lines = highlight(file, session.figure.shader().get());
    reply.array();
    for (std::size_t line = call.integer(0); line <= lines.size(); ++line) {
        writeRuns(lines[line - 1], 0, reply);
    }
    reply.end();
}

void listValuedLines(Session& session, Call& call, Reply& reply) {
    const auto file = editedFile(session.figure, call.texts[0]);
    if (!file) return;
    reply.object().field("file", *file).key("lines").array();
    const Outline& outline = *session.figure.outline();
    // The entry point's line may have no value, but a hazard can be marked on it.
    const Line end = outline.lineOf(outline.program().end);
    if (end.file == *file && outline.entriesOn(end).empty()) reply.value(end.number);
    int last = 0;
    for (const Outline::Entry& entry : outline.entries()) {
        if (entry.line.file == *file && entry.line.number != last)
            reply.value(last = entry.line.number);
    }
    reply.end().end();
}

void writeNamedValue(const Occurrences& occurrences, const ShownValue& value, Reply& reply) {
    reply.object().field("name", value.name).key("shown");
    writeValue(value, reply);
    reply.field("occurrence", occurrences.labelOf(value.event)).end();
}

void listValuesBetween(Session& session, Call& call, Reply& reply) {
    const Figure& figure = session.figure;
    const auto file = editedFile(figure, call.texts[0]);
    if (!file || !figure.occurrences()) return;
    const auto& chosen = figure.state().chosen;
    reply.array();
    for (const LineValues& line : lineValues(*figure.occurrences(), figure.probed()->inputs, *file,
                                             call.integer(0), call.integer(1))) {
        reply.object().field("number", line.line.number).field("notRun", line.notRun);
        reply.field("chosen", chosen && lineOfChoice(*figure.outline(), *chosen) == line.line);
        reply.key("values").array();
        for (const ShownValue& value : line.values)
            writeNamedValue(*figure.occurrences(), value, reply);
        reply.end().end();
    }
    reply.end();
}

void chooseLineOfFile(Session& session, Call& call, Reply&) {
    Figure& figure = session.figure;
    const auto file = editedFile(figure, call.texts[0]);
    const auto site = file ? figure.outline()->siteOfLine({*file, call.integer(0)}) : std::nullopt;
    if (site) figure.apply(ToggleSite{*site, true});
}

void describeValueAtByte(Session& session, Call& call, Reply& reply) {
    const Figure& figure = session.figure;
    const auto file = editedFile(figure, call.texts[0]);
    if (!file || !figure.occurrences()) return;
    const SourceFile& source = figure.shader()->files[*file];
    if (call.integer(0) > source.lineCount()) return;
    const auto site =
        figure.outline()->siteAt(*file, source.lineStart(call.integer(0)) + call.integer(1));
    if (site)
        writeNamedValue(*figure.occurrences(), siteValue(*figure.occurrences(), *site), reply);
}

void describeBundle(Session& session, Call&, Reply& reply) {
    const Figure& figure = session.figure;
    reply.object().field("sized", figure.state().size.has_value());
    reply.list("missingFiles", figure.checked().missingFiles);
    reply.list("missingImages",
               figure.shader() ? missingImages(figure) : std::vector<std::string>());
    reply.end();
}

void listUniformWords(Session& session, Call&, Reply& reply) {
    reply.array();
    for (const Word word : session.figure.inputs().uniforms) reply.value(word);
    reply.end();
}

void sendBuiltinImage(Session&, Call& call, Reply& reply) {
    const auto levels = builtinImage(call.texts[0]);
    if (!levels) return;
    const Image& image = levels->front();
    reply.object().field("width", image.width).field("height", image.height);
    reply.list("rgba", image.rgba).end();
}

constexpr Command kEditorCommands[]{
    {"definitions", listDefinitions},   {"highlightFrom", highlightLastLines},
    {"valuedLines", listValuedLines},   {"valuesBetween", listValuesBetween},
    {"toggleLine", chooseLineOfFile},   {"valueAtByte", describeValueAtByte},
    {"bundleStatus", describeBundle},   {"uniformWords", listUniformWords},
    {"builtinImage", sendBuiltinImage},
};

}  // namespace

std::span<const Command> editorCommands() { return kEditorCommands; }

}  // namespace fragscope
