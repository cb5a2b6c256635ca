#include "glsl/host_code.h"

#include "glsl/supplied_code.h"
#include "hosts/hosts.h"
#include "program/pass.h"

namespace fragscope {
namespace {

Symbol entrySymbol(const Preprocessor& preprocessor, FileSet& files) {
    return files.lexicon.intern(std::string(preprocessor.host()->wrapper->entry));
}

/// Code golfers define `mainImage(color, pixel)` as a macro. No other macro touches our text.
bool isEntryMacro(Symbol entry, Preprocessor& preprocessor) {
    const Macro* macro = preprocessor.macros().find(entry);
    return macro && macro->takesArguments;
}

/// Defines `BUFFER_0` or the like, if `files` are of such a pass.
void definePassMacro(Preprocessor& preprocessor, const FileSet& files) {
    const std::optional<std::string>& pass = files.sources().pass;
    if (pass && isMacroPass(*pass)) preprocessor.macros().predefine(pass->c_str(), "1");
}

void readSharedFile(std::uint32_t file, Preprocessor& preprocessor, FileSet& files,
                    std::vector<Token>& tokens) {
    if (!preprocessor.host()) return;
    const std::string name =
        files.sources().common.value_or(std::string(preprocessor.host()->wrapper->sharedFile));
    if (!name.empty() && name != files.files[file].name() && files.sources().files.contains(name)) {
        preprocessor.read(*files.open(name, {}), tokens);
    }
}

}  // namespace

void readStage(Stage stage, std::uint32_t file, Preprocessor& preprocessor, FileSet& files,
               std::vector<Token>& tokens) {
    if (stage == Stage::Fragment) definePassMacro(preprocessor, files);
    readSharedFile(file, preprocessor, files, tokens);
    if (files.supply) {
        readSuppliedStage(stage, file, preprocessor, files, tokens);
    } else {
        preprocessor.read(file, tokens);
    }
}

bool isHostCode(std::span<const Token> tokens, Preprocessor& preprocessor, FileSet& files) {
    const Symbol entry = entrySymbol(preprocessor, files);
    bool named = isEntryMacro(entry, preprocessor);
    for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
        if (tokens[i + 1].symbol != "("_s) continue;
        if (tokens[i].symbol == "main"_s && tokens[i - 1].symbol == "void"_s) return false;
        named |= tokens[i].symbol == entry;
    }
    return named;
}

void wrapHostCode(std::vector<Token>& tokens, const Pragmas& pragmas, Preprocessor& preprocessor,
                  FileSet& files) {
    const ShaderHost& host = *preprocessor.host();
    std::string text(host.wrapper->prelude);
    for (const HostUniform& uniform : host.uniforms) text += declarationOf(uniform) + "\n";
    for (std::size_t i = 0; i < host.channels.size(); ++i) {
        Type type = Type::of(Base::Sampler);
        type.sampler.shape = pragmas.channels.at(i).shape;
        text += "uniform " + type.name() + " " + std::string(host.channels[i]) + ";\n";
    }
    const std::size_t mainOffset = text.size();
    text += host.wrapper->main;
    const std::uint32_t file = files.add(std::string(host.name), text, FileRole::Hidden);

    const Symbol entry = entrySymbol(preprocessor, files);
    std::vector<Token> before;
    std::vector<Token> after;
    for (Token token : files.lexed(file).tokens) {
        token.expandable = token.symbol == entry && isEntryMacro(entry, preprocessor);
        if (token.kind != TokenKind::End)
            (token.span.begin < mainOffset ? before : after).push_back(token);
    }
    std::vector<Token> whole;
    preprocessor.append(std::move(before), whole);
    whole.reserve(whole.size() + tokens.size() + after.size() + 1);
    for (const Token& token : tokens) whole.push_back(token);
    preprocessor.append(std::move(after), whole);
    tokens = std::move(whole);
}

}  // namespace fragscope
