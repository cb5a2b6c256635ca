#include "glsl/check.h"

#include <algorithm>

#include "glsl/amendment.h"
#include "glsl/checker.h"
#include "glsl/comments.h"
#include "glsl/hints.h"
#include "glsl/host_code.h"
#include "glsl/linker.h"
#include "glsl/parser.h"
#include "glsl/preprocessor.h"
#include "hosts/hosts.h"
#include "program/pass.h"

namespace fragscope {
namespace {

std::unique_ptr<Program> checkStage(std::vector<Token> tokens, std::uint32_t file, Stage stage,
                                    Preprocessor& preprocessor, FileSet& files) {
    auto program = std::make_unique<Program>();
    program->stage = stage;
    program->dialect = preprocessor.dialect();
    program->host = preprocessor.host();
    if (!preprocessor.incomplete()) {
        syntax::Tree tree;
        tokens.push_back(files.lexed(file).tokens.back());
        Parser(tokens, program->dialect != Dialect::Es100, files, tree).parseFile();
        std::vector<Token>().swap(tokens);
        if (files.amendment && stage == Stage::Fragment && !files.reporter.failed())
            files.amendment->rewrite(tree);
        Checker(tree, files, *program).checkFile(file);
        attachComments(*program, files);
    }
    preprocessor.macros().explainErrors();
    return program;
}

/// Sets the shader's `main` aside for one of our own.
class OtherMain final : public Amendment {
public:
    explicit OtherMain(std::string_view text) : text_(text) {}

    [[nodiscard]] bool replacesMain() const override { return true; }
    [[nodiscard]] std::string text() const override { return std::string(text_); }

private:
    std::string_view text_;
};

void addAmendment(std::vector<Token>& tokens, Preprocessor& preprocessor, FileSet& files) {
    const Symbol setAside = files.lexicon.intern("fragscopeMain");
    for (Token& token : tokens) {
        if (token.symbol == "main"_s && files.amendment->replacesMain()) token.symbol = setAside;
    }
    preprocessor.read(files.add("", files.amendment->text(), FileRole::Library), tokens);
}

/// glslViewer's: the macros like `BUFFER_0` that a directive tests, and that the text leaves to it.
void addMacroPasses(Preprocessor& preprocessor, FileSet& files, std::vector<NamedPass>& passes) {
    for (std::uint32_t file = 0; file < files.files.size(); ++file) {
        bool inDirective = false;
        for (const Token& token : files.lexed(file).tokens) {
            if (token.startsLine) inDirective = token.symbol == "#"_s;
            if (token.symbol == "define"_s || token.symbol == "undef"_s) inDirective = false;
            if (!inDirective || token.kind != TokenKind::Name) continue;
            const std::string& name = files.lexicon.spelling(token.symbol);
            if (isMacroPass(name) &&
                (name == files.sources().pass || !preprocessor.macros().find(token.symbol)))
                passes.push_back({name, files.sources().main, token.span});
        }
    }
}

void namePasses(Pragmas& pragmas, Preprocessor& preprocessor, FileSet& files, Checked& checked) {
    if (!preprocessor.host()) addMacroPasses(preprocessor, files, pragmas.passes);
    checked.namedPasses = pragmas.passes;
    checked.common = pragmas.common;
    if (pragmas.common && files.sources().common && !preprocessor.host()) {
        files.reporter.error(pragmas.common->span,
                             "only Shadertoy code has a Common tab; #include this file instead");
    }
}

/// Returns false if the text was taken for code for `host`, and is not.
bool checkShader(const ShaderHost* host, FileSet& files, Shader& shader, Checked& checked) {
    shader.shown = files.sources().shown;
    if (shader.shown == Stage::Vertex && !files.open(*files.sources().vertex, {})) return true;
    const auto file = files.open(files.sources().main, {});
    if (!file) return true;
    shader.fragmentFile = *file;
    refuseOtherLanguages(*file, files);

    Preprocessor preprocessor(files, host);
    shader.pass = files.sources().pass;
    shader.common = files.sources().common;
    definePassMacro(preprocessor, files);
    std::vector<Token> tokens;
    readSharedFile(preprocessor, files, tokens);
    preprocessor.read(*file, tokens);
    Pragmas pragmas = readPragmas(preprocessor.pragmas(), files);
    if (host && !preprocessor.incomplete() && !files.reporter.stopped()) {
        if (!isHostCode(tokens, preprocessor, files)) return false;
        wrapHostCode(tokens, pragmas, preprocessor, files);
    }
    namePasses(pragmas, preprocessor, files, checked);
    if (files.amendment) addAmendment(tokens, preprocessor, files);
    shader.fragment = checkStage(std::move(tokens), *file, Stage::Fragment, preprocessor, files);
    shader.fixedSize = pragmas.size;
    shader.background = pragmas.background;

    const auto vertexFile = pragmas.vertexFile.empty()
                                ? std::nullopt
                                : files.open(pragmas.vertexFile, pragmas.vertexSpan);
    if (vertexFile) {
        shader.vertexFile = *vertexFile;
        Preprocessor vertexPreprocessor(files);
        std::vector<Token> vertexTokens;
        vertexPreprocessor.read(*vertexFile, vertexTokens);
        shader.vertex = checkStage(std::move(vertexTokens), *vertexFile, Stage::Vertex,
                                   vertexPreprocessor, files);
    }
    if (!files.reporter.failed()) linkStages(shader, pragmas, files);
    return true;
}

/// Our own text fails only through a fault in the author's, and is never shown.
void dropHiddenPlaces(Checked& checked) {
    const auto isHidden = [&](const auto& item) {
        return checked.files[item.span.file].role() == FileRole::Hidden;
    };
    const bool explained = std::ranges::any_of(checked.diagnostics, [&](const Diagnostic& item) {
        return item.severity == Severity::Error && !isHidden(item);
    });
    if (explained) std::erase_if(checked.diagnostics, isHidden);
    for (Diagnostic& diagnostic : checked.diagnostics) {
        std::erase_if(diagnostic.notes, isHidden);
        if (!isHidden(diagnostic)) continue;
        diagnostic.span = diagnostic.notes.empty() ? Span{} : diagnostic.notes[0].span;
    }
}

/// Nothing if the text is not for `host`, which may be null.
std::optional<Checked> checkFor(const ShaderHost* host, const Sources& sources,
                                const Amendment* amendment) {
    FileSet files(sources);
    files.amendment = amendment;
    auto shader = std::make_shared<Shader>();
    Checked checked;
    if (!checkShader(host, files, *shader, checked)) return std::nullopt;

    checked.files = std::move(files.files);
    checked.diagnostics = std::move(files.reporter.diagnostics());
    checked.missingFiles = std::move(files.missingFiles);
    dropHiddenPlaces(checked);
    if (!files.reporter.failed()) {
        shader->files = checked.files;
        checked.shader = std::move(shader);
    }
    return checked;
}

Checked checkForAnyHost(const Sources& sources, const Amendment* amendment) {
    // Macros decide whether there is a `main`, and the host decides what macros there are.
    for (const ShaderHost* host : allHosts()) {
        if (sources.pass && host->forBuffer)
            host = sources.pass == kCubePass ? host->forCube : host->forBuffer;
        const auto mentionsEntry = [&](const auto& file) {
            return file.second.find(host->wrapper->entry) != std::string::npos;
        };
        if (!host->wrapper || std::ranges::none_of(sources.files, mentionsEntry)) continue;
        if (std::optional<Checked> checked = checkFor(host, sources, amendment))
            return std::move(*checked);
    }
    return *checkFor(nullptr, sources, amendment);
}

}  // namespace

Checked check(const Sources& sources, std::string_view otherMain) {
    return otherMain.empty() ? checkForAnyHost(sources, nullptr)
                             : checkAmended(sources, OtherMain(otherMain));
}

Checked checkAmended(const Sources& sources, const Amendment& amendment) {
    return checkForAnyHost(sources, &amendment);
}

}  // namespace fragscope
