#include "glsl/supplied_code.h"

#include <algorithm>
#include <utility>

#include "front/link_draw.h"
#include "hosts/host_library.h"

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
    if (files.files[file].name() == kSuppliedVertexFile) return preprocessor.read(file, tokens);
    const StageSupply& own = stage == Stage::Vertex ? supply.vertex : supply.fragment;
    const auto readHidden = [&](const char* part, const std::string& text) {
        if (text.empty()) return;
        const std::string name = std::string(supply.host ? supply.host->name : "Fragscope") +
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
    const std::map<std::string, std::string>& given = files.sources().files;
    const std::optional<std::string_view> text =
        given.contains(file) ? given.at(file) : hostLibraryText(file);
    if (text) return files.add(file, *text, FileRole::Library);
    if (given.contains("three:common") || hostLibraryText("three:common")) {
        files.reporter.error(from, "{} has no chunk <{}>; put a file of your own in \"quotes\"",
                             {files.supply->host->name, name});
    } else {
        files.reporter.error(from, "<{}> needs `fragscope-three.json`, which did not load", {name});
    }
    return std::nullopt;
}

[[gnu::noinline]] std::string_view includedPath(Span first, const FileSet& files) {
    std::string_view text = std::string_view(files.files[first.file].text()).substr(first.begin);
    const bool isQuoted = text.starts_with('"') || text.starts_with('\'');
    text.remove_prefix(isQuoted ? 1 : 0);
    return text.substr(0, text.find_first_of(isQuoted ? "\"'\r\n" : " \t;\r\n"));
}

[[gnu::noinline]] std::optional<std::uint32_t> openBundledInclude(std::span<const Token> line,
                                                                  FileSet& files) {
    const Span span = join(line.front().span, line.back().span);
    const std::string path(includedPath(span, files));
    std::string_view rest = files.textOf(span);
    rest.remove_prefix(std::min(rest.find(path) + path.size(), rest.size()));
    if (rest.find_first_not_of("\"'; \t") != rest.npos) {
        files.reporter.error(span, "an #include takes one name, on a line of its own");
        return std::nullopt;
    }
    if (path.size() > 2 && path.starts_with('<') && path.ends_with('>'))
        return files.openLibrary(std::string(path.substr(1, path.size() - 2)), span);
    const bool hasEnding = path.find('.', path.rfind('/') + 1) != std::string::npos;
    return files.open(resolvePath(files.files[span.file].name(), hasEnding ? path : path + ".glsl"),
                      span);
}

[[gnu::noinline]] std::optional<std::uint32_t> supplyVertexStage(const Shader& shader,
                                                                 Pragmas& pragmas, FileSet& files) {
    const HostSupply& supply = *files.supply;
    if (supply.holdsVertexStage) return shader.fragmentFile;
    if (!mayFitVertexStage(pragmas) || files.reporter.failed()) return std::nullopt;
    const std::string name(kSuppliedVertexFile);
    if (!supply.vertexStage.empty()) return files.add(name, supply.vertexStage, FileRole::Library);

    const FittedVertex fitted = fitVertexStage(*shader.fragment, &supply);
    if (!pragmas.mesh && !pragmas.drawSpan && !(supply.drawsMeshes && fitted.needsSurface))
        return std::nullopt;
    announceFitted(fitted, shader, pragmas, files);
    return files.add(name, fitted.text, FileRole::Library);
}

[[gnu::noinline]] const Function* markSuppliedEntry(Program& program, const HostSupply& supply) {
    const std::string& name =
        (program.stage == Stage::Vertex ? supply.vertex : supply.fragment).entry;
    const auto entry = std::ranges::find_if(program.functions, [&](const Function& function) {
        return function.name == name && function.parameters.empty();
    });
    if (entry == program.functions.end()) return program.main;
    entry->isEntry = true;
    if (name == kWrappedMain) entry->name = "main";
    program.ignoresAlpha = supply.ignoresAlpha;
    if (supply.ignoresAlpha) program.authorsChannels = std::min(program.authorsChannels, 3U);
    return &*entry;
}

}  // namespace deferred
}  // namespace fragscope
