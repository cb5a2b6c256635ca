#include "glsl/strict.h"

#include <algorithm>

#include "glsl/lexer.h"
#include "hosts/supply.h"

namespace fragscope {
namespace {

class StrictCheck {
public:
    explicit StrictCheck(Checked& checked) : checked_(checked), shader_(*checked.shader) {}

    void run() {
        checkStage(*shader_.fragment, shader_.fragmentFile);
        if (!shader_.vertex) return;
        checkStage(*shader_.vertex, shader_.vertexFile);
        const auto dialects = std::minmax(shader_.fragment->dialect, shader_.vertex->dialect);
        if (dialects.first == Dialect::Es100 && dialects.second == Dialect::Es300)
            refuse({shader_.vertexFile}, "WebGL needs the same #version in both stages");
    }

private:
    void refuse(Span span, std::string message) {
        checked_.diagnostics.push_back({Severity::Error, span, std::move(message)});
    }

    [[nodiscard]] bool isChangedByHost(Stage stage) const {
        if (!shader_.supply) return false;
        const StageSupply& own =
            stage == Stage::Vertex ? shader_.supply->vertex : shader_.supply->fragment;
        return own.dialect || own.rules.liberties != 0 || !own.prelude.empty() ||
               !own.ending.empty() || !own.edits.empty();
    }

    void checkStage(const Program& program, std::uint32_t file) {
        const SourceFile& source = shader_.files[file];
        if (source.role() != FileRole::Author) return;
        Lexicon lexicon;
        Reporter unheard(Language::Glsl, &lexicon.spellings());
        const std::vector<Token> tokens = lex(source.text(), file, lexicon, unheard).tokens;
        const auto directive = [&](Symbol name) {
            const auto found =
                std::ranges::adjacent_find(tokens, [&](const Token& a, const Token& b) {
                    return a.symbol == "#"_s && a.startsLine && b.symbol == name;
                });
            return found == tokens.end() ? std::nullopt
                                         : std::optional(join(found[0].span, found[1].span));
        };
        const std::optional<Span> version = directive("version"_s);
        if (program.dialect == Dialect::Desktop) {
            refuse(version.value_or(Span{file}),
                   "this is desktop GLSL, and WebGL2 runs GLSL ES; write '#version 300 es'");
        } else if (program.host || isChangedByHost(program.stage)) {
            refuse({file}, "WebGL takes this only with what " + std::string(shader_.host->name) +
                               " puts around it");
        } else if (program.dialect == Dialect::Es300 && version &&
                   source.lineOf(version->begin) != 1) {
            refuse(*version, "WebGL needs '#version 300 es' on the very first line");
        }
        // `#if` may have hidden it, in which case no other file was read.
        const std::size_t stages = shader_.vertex ? 2 : 1;
        if (const auto include = directive("include"_s); include && shader_.files.size() > stages)
            refuse(*include, "WebGL has no #include; paste the file in its place");
    }

    Checked& checked_;
    const Shader& shader_;
};

}  // namespace

void holdToWebGl(Checked& checked) {
    constexpr std::string_view kLenientOpening = "this runs here, but WebGL itself";
    for (Diagnostic& diagnostic : checked.diagnostics) {
        if (!diagnostic.refusedByWebGl) continue;
        diagnostic.severity = Severity::Error;
        if (diagnostic.message.starts_with(kLenientOpening))
            diagnostic.message.replace(0, kLenientOpening.size(), "WebGL");
    }
    if (checked.shader) StrictCheck(checked).run();
    if (std::ranges::count(checked.diagnostics, Severity::Error, &Diagnostic::severity) > 0)
        checked.shader.reset();
}

}  // namespace fragscope
