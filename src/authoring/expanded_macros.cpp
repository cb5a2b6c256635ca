#include "authoring/expanded_macros.h"

#include <map>

#include "front/pragmas.h"
#include "glsl/host_code.h"
#include "glsl/preprocessor.h"
#include "program/pass.h"

namespace fragscope {
namespace {

/// Writes the preprocessor's tokens, each after the blanks and comments that the author put there.
class ExpansionWriter {
public:
    explicit ExpansionWriter(const FileSet& files) : files_(files) {}

    void write(const Token& token) {
        const std::size_t before = text_.size();
        copyGaps(token.span.file, token.span.begin);
        const std::string& word = files_.lexicon.spelling(token.symbol);
        const bool written = files_.textOf(token.span) == word;
        // Tokens that only a macro has brought together must not merge, as `-` and `-` would.
        const bool touched =
            written && last_.file == token.span.file && last_.end == token.span.begin;
        if (text_.size() == before && !touched) text_ += ' ';
        text_ += word;
        last_ = written ? token.span : Span{UINT32_MAX};
    }

    std::string finish() && {
        for (const auto& [file, next] : nextToken_) {
            text_ += '\n';
            copyGaps(file, UINT32_MAX);
        }
        return text_ + "\n";
    }

private:
    /// Of tokens that are not written, such as a directive's, only the comments before them stay.
    void copyGaps(std::uint32_t file, std::uint32_t upTo) {
        const SourceFile& source = files_.files[file];
        if (source.role() == FileRole::Hidden) return;
        const auto [entry, isNew] = nextToken_.try_emplace(file, 0);
        if (isNew && source.role() == FileRole::Library) text_ += "\n" + libraryCredit(source);
        const std::vector<Token>& tokens = files_.lexed(file).tokens;
        for (std::size_t& i = entry->second; i < tokens.size() && tokens[i].span.begin <= upTo;
             ++i) {
            const std::string_view gap = withoutByteOrderMark(
                files_.textOf({file, i == 0 ? 0 : tokens[i - 1].span.end, tokens[i].span.begin}));
            if (tokens[i].span.begin == upTo || gap.find('/') != std::string_view::npos)
                text_ += gap;
        }
    }

    const FileSet& files_;
    std::map<std::uint32_t, std::size_t> nextToken_;  // By file: the first whose gap is not copied.
    Span last_{UINT32_MAX};
    std::string text_;
};

std::string expandStage(const Sources& sources, const std::string& name, const Program& program) {
    FileSet files(sources);
    Preprocessor preprocessor(files, program.host);
    std::vector<Token> tokens;
    if (const auto file = files.open(name, {}))
        readStage(program.stage, *file, preprocessor, files, tokens);
    const std::string entry(program.host ? program.host->wrapper->entry : "");
    std::vector<Token> call;
    if (program.host && !hostEntryOf(program) && sources.pass != kCubePass) {
        const std::uint32_t file =
            files.add("", entry + "(golfColor, golfPixel);", FileRole::Hidden);
        const std::vector<Token>& lexed = files.lexed(file).tokens;
        preprocessor.append({lexed.begin(), lexed.end() - 1}, call);
        const Symbol entrySymbol = files.lexicon.intern(entry);
        // A function of that name makes way for the one that stands for the macro.
        for (std::vector<Token>* list : {&tokens, &call}) {
            for (Token& token : *list) {
                if (token.symbol == entrySymbol) token.symbol = files.lexicon.intern("golfImage");
            }
        }
    }

    ExpansionWriter writer(files);
    for (const Token& token : tokens) writer.write(token);
    std::string text =
        program.dialect == Dialect::Es300 && !program.host ? "#version 300 es\n" : "";
    text += std::move(writer).finish();
    if (!call.empty()) {
        text += "void " + entry + "(out vec4 golfColor, in vec2 golfPixel) {\n ";
        for (const Token& token : call) text += " " + files.lexicon.spelling(token.symbol);
        text += "\n}\n";
    }
    for (const Span pragma : preprocessor.pragmas()) {
        const std::string words(files.textOf(pragma));
        text += "#pragma fragscope " + (words.starts_with("vertex") ? "vertex \"vertex\"" : words);
        text += "\n";
    }
    return text;
}

}  // namespace

Sources withMacrosExpanded(const Shader& shader) {
    const Sources sources = sourcesOf(shader);
    Sources expanded{"fragment",
                     {{"fragment", expandStage(sources, sources.main, *shader.fragment)}},
                     shader.pass};
    if (shader.vertex) {
        expanded.vertex = "vertex";
        expanded.files["vertex"] =
            expandStage(sources, shader.files[shader.vertexFile].name(), *shader.vertex);
    }
    return expanded;
}

const Function* hostEntryOf(const Program& program) {
    if (!program.host) return nullptr;
    for (const Site& site : program.sites) {
        // What a macro makes is at its definition, and so is not hidden.
        const Function* called = site.hidden && site.expr ? site.expr->function : nullptr;
        if (called && called->name == program.host->wrapper->entry) return called;
    }
    return nullptr;
}

std::optional<std::uint32_t> sharedFileOf(const Shader& shader, const Program& program) {
    if (!program.host) return {};
    const std::string name = shader.common.value_or(std::string(program.host->wrapper->sharedFile));
    for (std::uint32_t file = 0; file < shader.files.size(); ++file) {
        if (shader.files[file].name() == name && shader.files[file].role() == FileRole::Author)
            return file;
    }
    return {};
}

std::string libraryCredit(const SourceFile& file) {
    return "// From Fragscope's " + file.name() + ", under the MIT licence.\n";
}

}  // namespace fragscope
