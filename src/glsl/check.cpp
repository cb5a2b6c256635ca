#include "glsl/check.h"

#include <algorithm>

#include "glsl/checker.h"
#include "glsl/comments.h"
#include "glsl/hints.h"
#include "glsl/linker.h"
#include "glsl/parser.h"
#include "glsl/preprocessor.h"
#include "glsl/shadertoy.h"
#include "hosts/shadertoy_export.h"

namespace fragscope {
namespace {

std::unique_ptr<Program> checkStage(std::vector<Token> tokens, std::uint32_t file, Stage stage,
                                    Preprocessor& preprocessor, FileSet& files) {
    auto program = std::make_unique<Program>();
    program->stage = stage;
    program->dialect = preprocessor.dialect();
    if (!preprocessor.incomplete()) {
        syntax::Tree tree;
        tokens.push_back(files.lexed(file).tokens.back());
        Parser(tokens, program->dialect != Dialect::Es100, files, tree).parseFile();
        std::vector<Token>().swap(tokens);
        Checker(tree, files, *program).checkFile(file);
        attachComments(*program, files);
    }
    preprocessor.macros().explainErrors();
    return program;
}

/// Returns false if the text was taken for Shadertoy code and is not.
bool checkShader(Dialect guess, FileSet& files, Shader& shader) {
    const Sources& sources = files.sources();
    const auto file = files.open(sources.main, {});
    if (!file) return true;
    refuseOtherLanguages(*file, files);

    Preprocessor preprocessor(files, guess);
    std::vector<Token> tokens;
    if (guess == Dialect::Shadertoy && sources.files.contains(kCommonTab)) {
        preprocessor.read(*files.open(kCommonTab, {}), tokens);
    }
    preprocessor.read(*file, tokens);
    const Pragmas pragmas = readPragmas(preprocessor.pragmas(), files);
    if (guess == Dialect::Shadertoy && !preprocessor.incomplete() && !files.reporter.stopped()) {
        if (!isShadertoyCode(tokens, preprocessor)) return false;
        wrapShadertoyCode(tokens, pragmas, preprocessor, files);
    }
    shader.fragment = checkStage(std::move(tokens), *file, Stage::Fragment, preprocessor, files);
    shader.fixedSize = pragmas.size;
    shader.background = pragmas.background;

    const auto vertexFile = pragmas.vertexFile.empty()
                                ? std::nullopt
                                : files.open(pragmas.vertexFile, pragmas.vertexSpan);
    if (vertexFile) {
        Preprocessor vertexPreprocessor(files, Dialect::Es100);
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

}  // namespace

Checked check(const Sources& sources) {
    // Macros decide whether there is a `main`, and the dialect decides what macros there are.
    const bool mentioned = std::ranges::any_of(sources.files, [](const auto& entry) {
        return entry.second.find("mainImage") != std::string::npos;
    });
    for (Dialect guess = mentioned ? Dialect::Shadertoy : Dialect::Es100;; guess = Dialect::Es100) {
        FileSet files(sources);
        auto shader = std::make_shared<Shader>();
        if (!checkShader(guess, files, *shader)) continue;

        Checked checked{.files = std::move(files.files),
                        .diagnostics = std::move(files.reporter.diagnostics()),
                        .missingFiles = std::move(files.missingFiles)};
        dropHiddenPlaces(checked);
        if (!files.reporter.failed()) {
            shader->files = checked.files;
            checked.shader = std::move(shader);
        }
        return checked;
    }
}

}  // namespace fragscope
