#include "glsl/supplied_code.h"

#include <algorithm>
#include <utility>

#include "glsl/annotation_reader.h"
#include "hosts/fitted_vertex.h"

namespace fragscope {
inline namespace deferred {
namespace {

std::vector<Token> editedTokens(std::uint32_t file, std::vector<WordEdit> edits, FileSet& files) {
    std::ranges::stable_sort(edits, {},
                             [](const WordEdit& edit) { return std::pair(edit.begin, edit.end); });
    const std::vector<Token>& written = files.lexed(file).tokens;
    std::vector<Token> tokens;
    auto next = written.begin();
    // A line that has lost its first word still starts, or it would join a directive above it.
    bool lineIsOpen = false;
    const auto add = [&](Token token) {
        token.startsLine |= std::exchange(lineIsOpen, false);
        tokens.push_back(token);
    };
    const auto startsBefore = [&](std::uint32_t offset) {
        return next->kind != TokenKind::End && next->span.begin < offset;
    };
    for (const WordEdit& edit : edits) {
        if (edit.end > files.files[file].text().size()) break;
        while (startsBefore(edit.begin)) add(*next++);
        lineIsOpen |= next->startsLine;
        while (startsBefore(edit.end)) ++next;
        const LexedFile lexed = lex(edit.text, file, files.lexicon, files.reporter);
        for (Token token : std::span(lexed.tokens).first(lexed.tokens.size() - 1)) {
            token.startsLine &= token.span.begin != lexed.tokens[0].span.begin;
            token.span = {file, edit.begin, edit.end};
            add(token);
        }
    }
    while (next != written.end()) add(*next++);
    return tokens;
}

}  // namespace

[[gnu::noinline]] void readSuppliedStage(Stage stage, std::uint32_t file,
                                         Preprocessor& preprocessor, FileSet& files,
                                         std::vector<Token>& tokens) {
    const HostSupply& supply = *files.supply;
    if (!supply.host || files.files[file].name() == kSuppliedVertexFile)
        return preprocessor.read(file, tokens);
    const StageSupply& own = stage == Stage::Vertex ? supply.vertex : supply.fragment;
    const auto readHidden = [&](const char* part, const std::string& text) {
        if (text.empty()) return;
        const std::string name = std::string(supply.host->name) +
                                 (stage == Stage::Vertex ? "/vertex " : "/fragment ") + part;
        preprocessor.read(files.add(name, text, FileRole::Hidden), tokens);
    };
    if (own.dialect || own.rules.liberties != 0 || !own.prelude.empty())
        preprocessor.startHostCode(own.dialect, own.rules);
    readHidden("prelude", own.prelude);
    preprocessor.read(file, editedTokens(file, own.edits, files), tokens);
    readHidden("ending", own.ending);
}

[[gnu::noinline]] std::optional<std::uint32_t> openHostLibrary(std::string_view name, Span from,
                                                               FileSet& files) {
    const std::string file = files.supply->libraryFile(name);
    const auto found = files.sources().files.find(file);
    if (found != files.sources().files.end())
        return files.add(file, found->second, FileRole::Library);
    if (!files.reporter.stopped() && std::ranges::count(files.missingFiles, file) == 0)
        files.missingFiles.push_back(file);
    files.reporter.error(from, "cannot find <{}> in the library of {}",
                         {name, files.supply->host->name});
    return std::nullopt;
}

[[gnu::noinline]] std::optional<std::uint32_t> supplyVertexStage(const Shader& shader,
                                                                 Pragmas& pragmas, FileSet& files) {
    const HostSupply& supply = *files.supply;
    if (pragmas.mesh == kBuiltinMeshes[0] && !pragmas.draw.primitive && !pragmas.draw.instances) {
        // The fragment stage alone fills the frame, which is all that the quad could do.
        pragmas.mesh.reset();
        pragmas.drawSpan.reset();
        return std::nullopt;
    }
    // Neither stage of ours can place vertices that have no attributes.
    if (files.reporter.failed() || pragmas.mesh == "" || pragmas.mesh == kBuiltinMeshes[0])
        return std::nullopt;
    const std::string name(kSuppliedVertexFile);
    if (!supply.vertexStage.empty()) return files.add(name, supply.vertexStage, FileRole::Library);

    const FittedVertex fitted = fitVertexStage(*shader.fragment);
    if (!pragmas.mesh && !pragmas.drawSpan && !(supply.drawsMeshes && fitted.needsSurface))
        return std::nullopt;
    if (!pragmas.mesh) pragmas.mesh = supply.mesh.empty() ? "sphere" : supply.mesh;
    files.reporter.remark(
        fitted.guessed.value_or(Span{shader.fragmentFile}),
        "there is no vertex shader, so one is fitted to the mesh" + fitted.guesses);
    return files.add(name, fitted.text, FileRole::Library);
}

[[gnu::noinline]] void addSuppliedAnnotation(const Variable& variable, const FileSet& files,
                                             Annotation& annotation) {
    const auto found = files.supply->annotations.find(variable.name);
    if (found == files.supply->annotations.end() || hasAnnotations(variable, files)) return;
    const std::size_t count = found->second.defaults.size();
    if (count != 0 && count != variable.type.scalarCount()) return;
    std::string description = std::move(annotation.description);
    annotation = found->second;
    if (!description.empty()) annotation.description = std::move(description);
}

}  // namespace deferred
}  // namespace fragscope
