#include "glsl/check.h"

#include <algorithm>

#include "front/comments.h"
#include "front/linker.h"
#include "glsl/amendment.h"
#include "glsl/checker.h"
#include "glsl/desktop_words.h"
#include "glsl/hints.h"
#include "glsl/host_code.h"
#include "glsl/parser.h"
#include "glsl/preprocessor.h"
#include "glsl/recognition.h"
#include "glsl/supplied_code.h"
#include "hosts/hosts.h"
#include "program/pass.h"

namespace fragscope {
namespace {

void addAmendment(std::vector<Token>& tokens, Preprocessor& preprocessor, FileSet& files) {
    const Symbol setAside = files.lexicon.intern("fragscopeMain");
    for (Token& token : tokens) {
        if (token.symbol == "main"_s && files.amendment->replacesMain()) token.symbol = setAside;
    }
    preprocessor.read(files.add("", files.amendment->text(), FileRole::Library), tokens);
}

std::unique_ptr<Program> checkStage(std::vector<Token> tokens, std::uint32_t file, Stage stage,
                                    Preprocessor& preprocessor, FileSet& files) {
    const bool isAmended = files.amendment && stage == files.sources().shown;
    if (isAmended) addAmendment(tokens, preprocessor, files);
    auto program = std::make_unique<Program>();
    program->stage = stage;
    program->dialect = preprocessor.dialect();
    program->rules = preprocessor.rules();
    program->host = preprocessor.host();
    if (!preprocessor.incomplete()) {
        syntax::Tree tree;
        tokens.push_back(files.lexed(file).tokens.back());
        const bool isDesktop = program->dialect == Dialect::Desktop;
        files.reporter.mindWebGl(!isDesktop);
        if (isDesktop) readDesktopWords(tokens, program->rules, files);
        Parser(tokens, *program, files, tree).parseFile();
        std::vector<Token>().swap(tokens);
        if (isAmended && !files.reporter.failed()) files.amendment->rewrite(tree);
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
    if (!preprocessor.host() && !(pragmas.mesh && isCaptureName(*pragmas.mesh)))
        addMacroPasses(preprocessor, files, pragmas.passes);
    if (files.supply && files.supply->hasBackbuffer)
        pragmas.passes.push_back({std::string(kBackbufferPass), files.sources().main});
    checked.namedPasses = pragmas.passes;
    checked.common = pragmas.common;
    if (pragmas.common && files.sources().common && !preprocessor.host()) {
        files.reporter.error(pragmas.common->span,
                             "only Shadertoy code has a Common tab; #include this file instead");
    }
}

/// Returns false if the text was taken for code for the wrapper of `host`, and is not.
bool checkShader(const ShaderHost* host, FileSet& files, Shader& shader, Reading& reading) {
    Pragmas& pragmas = reading.pragmas;
    shader.host = host;
    shader.supply = files.sources().supply;
    if (host && !host->wrapper) host = nullptr;
    shader.shown = files.sources().shown;
    if (shader.shown == Stage::Vertex && !files.open(*files.sources().vertex, {})) return true;
    const auto file = files.open(files.sources().main, {});
    if (!file) return true;
    shader.fragmentFile = *file;
    warnOfJsonHeader(*file, files);

    Preprocessor preprocessor(files, host);
    shader.pass = files.sources().pass;
    shader.common = files.sources().common;
    std::vector<Token> tokens;
    readStage(Stage::Fragment, *file, preprocessor, files, tokens);
    pragmas = readPragmas(preprocessor.pragmas(), files);
    if (host && !preprocessor.incomplete() && !files.reporter.stopped()) {
        if (isHostCode(tokens, preprocessor, files)) {
            wrapHostCode(tokens, pragmas, preprocessor, files);
        } else if (files.supply) {
            files.reporter.fatal({*file}, "code for {} has '{}', and no 'main'",
                                 {host->name, host->wrapper->signature});
        } else {
            return false;
        }
    }
    namePasses(pragmas, preprocessor, files, reading.checked);
    shader.fragment = checkStage(std::move(tokens), *file, Stage::Fragment, preprocessor, files);
    shader.fixedSize = pragmas.size;
    shader.background = pragmas.background;

    const auto vertexFile = !pragmas.vertexFile.empty()
                                ? files.open(pragmas.vertexFile, pragmas.vertexSpan)
                            : files.supply ? supplyVertexStage(shader, pragmas, files)
                                           : std::nullopt;
    if (vertexFile) {
        shader.vertexFile = *vertexFile;
        Preprocessor vertexPreprocessor(files);
        std::vector<Token> vertexTokens;
        readStage(Stage::Vertex, *vertexFile, vertexPreprocessor, files, vertexTokens);
        shader.vertex = checkStage(std::move(vertexTokens), *vertexFile, Stage::Vertex,
                                   vertexPreprocessor, files);
    }
    if (!files.reporter.failed()) linkStages(shader, pragmas, files);
    return true;
}

/// Nothing if the text is not for the wrapper of `host`, which may be null.
std::optional<Reading> checkFor(const ShaderHost* host, const Sources& sources,
                                const Amendment* amendment) {
    FileSet files(sources);
    files.amendment = amendment;
    auto shader = std::make_shared<Shader>();
    Reading reading;
    if (!checkShader(host, files, *shader, reading)) return std::nullopt;

    Checked& checked = reading.checked;
    checked.files = std::move(files.files);
    checked.diagnostics = std::move(files.reporter.diagnostics());
    checked.missingFiles = std::move(files.missingFiles);
    if (shader->vertex) checked.vertexFile = shader->vertexFile;
    dropHiddenPlaces(checked);
    if (!files.reporter.failed()) {
        shader->files = checked.files;
        checked.shader = std::move(shader);
    }
    reading.host = host;
    reading.supply = sources.supply;
    return reading;
}

const ShaderHost* hostForPass(const ShaderHost* host, const Sources& sources) {
    if (!host || !sources.pass || !host->forBuffer) return host;
    return sources.pass == kCubePass ? host->forCube : host->forBuffer;
}

/// Whether all that it needs is there, so that no host has anything to add.
bool isComplete(const Reading& reading) {
    const Shader* shader = reading.checked.shader.get();
    if (!shader || reading.pragmas.host || !reading.pragmas.uniforms.empty() ||
        !shader->draw.isOneQuad())
        return false;
    if (reading.host) return true;
    const auto isUnfed = [](const Uniform& input) { return input.used && !input.output; };
    const auto awaits = [](const Uniform& uniform) {
        const Annotation& annotation = uniform.annotation;
        return uniform.used && awaitsHost(uniform.name) && annotation.defaults.empty() &&
               !annotation.range && !annotation.handle && annotation.texture.empty();
    };
    return shader->fragment->dialect <= Dialect::Es300 &&
           !testsHostMacros(shader->files[shader->fragmentFile].text()) &&
           std::ranges::none_of(shader->uniforms, awaits) &&
           std::ranges::none_of(shader->stageInputs, isUnfed) &&
           std::ranges::none_of(reading.checked.diagnostics, &Diagnostic::refusedByWebGl);
}

}  // namespace

Reading readAsGiven(const Sources& sources, const Amendment* amendment) {
    if (sources.supply)
        return *checkFor(hostForPass(sources.supply->host, sources), sources, amendment);
    // Macros decide whether there is a `main`, and the host decides what macros there are.
    const ShaderHost* host = hostForPass(&kShadertoy, sources);
    const auto mentionsEntry = [&](const auto& file) {
        return file.second.find(host->wrapper->entry) != std::string::npos;
    };
    std::optional<Reading> reading;
    if (std::ranges::any_of(sources.files, mentionsEntry))
        reading = checkFor(host, sources, amendment);
    return std::move(*(reading ? std::move(reading) : checkFor(nullptr, sources, amendment)));
}

Checked checkGlsl(const Sources& sources, std::string_view otherMain) {
    if (!otherMain.empty()) return checkAmended(sources, OtherMain(otherMain));
    Reading reading = readAsGiven(sources);
    if (!sources.supply && !isComplete(reading)) {
        reading.checked.mayNeedHost = sources.skipsHosts;
        if (!sources.skipsHosts) readForItsHost(sources, reading);
    }
    return std::move(reading.checked);
}

Checked checkAmended(const Sources& sources, const Amendment& amendment) {
    return readAsGiven(sources, &amendment).checked;
}

}  // namespace fragscope
