#include "wgsl/wgsl_files.h"

#include <algorithm>

#include "front/text_word.h"
#include "wgsl/imports.h"
#include "wgsl/parser.h"

namespace fragscope::wgsl {
namespace {

std::string_view withoutIndent(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

}  // namespace

WgslFiles::WgslFiles(const Sources& sources) : SourceSet(sources, Language::Wgsl, nullptr) {
    supply = supplied.get();
}

void WgslFiles::scan(std::uint32_t file, std::string_view text) {
    lexed_.push_back(lex(texts_.emplace_back(text), file, reporter));
    // A pragma in a comment describes no declaration.
    std::vector<Comment>& comments = lexed_.back().comments;
    const auto isPragma = [&](const Comment& comment) {
        return pragmaIn(comment.span).has_value();
    };
    for (const Comment& comment : comments) {
        if (isPragma(comment)) commentedPragmas_.push_back(comment.span);
    }
    std::erase_if(comments, isPragma);
}

int WgslFiles::firstLineOf(Span name) const {
    constexpr int kMostAttributeLines = 8;
    const int own = lineOf(name);
    int line = own;
    for (; line > 1 && own - line < kMostAttributeLines; --line) {
        const std::string_view above = withoutIndent(files[name.file].lineText(line - 1));
        if (!above.starts_with('@') || above.find_first_of(":;{=") != above.npos) break;
    }
    return line;
}

std::optional<Span> WgslFiles::pragmaIn(Span line) const {
    std::string_view rest = textOf(line);
    for (const std::string_view word : {"#", "pragma", "fragscope"}) {
        rest = withoutIndent(rest);
        if (!rest.starts_with(word)) return std::nullopt;
        rest.remove_prefix(word.size());
    }
    if (!rest.empty() && rest == withoutIndent(rest)) return std::nullopt;
    rest = withoutIndent(rest);
    line.begin = line.end - static_cast<std::uint32_t>(rest.size());
    // A remark may follow it, but a file's name in quotes may hold two slashes.
    const std::size_t remark = rest.find("//", rest.rfind('"', rest.find(" //")) + 1);
    line.end = line.begin + static_cast<std::uint32_t>(std::min(remark, rest.size()));
    return line;
}

void WgslFiles::include(Span path) {
    std::vector<TextWord> words;
    splitWords(path, *this, words);
    const bool isAlone = words.size() == 1 || (words.size() > 1 && words[1].text.starts_with("//"));
    const std::string name(isAlone ? words[0].text : "");
    const auto copied = sources().files.find(name);
    std::optional<std::uint32_t> file;
    if (isAlone && words[0].quoted) {
        file = open(resolvePath(files[path.file].name(), name), words[0].span);
    } else if (isLibraryCopy(name) && copied != sources().files.end()) {
        file = add(name.substr(1, name.size() - 2), copied->second, FileRole::Library);
    } else {
        if (isLibraryCopy(name)) missingFiles.push_back(name);
        reporter.error(path, name.starts_with('<')
                                 ? "the library is written in GLSL; to have its functions in WGSL, "
                                   "export a shader that calls them"
                                 : "'#include' takes a file's name in \"quotes\"");
    }
    if (file && std::ranges::count(included_, *file) == 0) included_.push_back(*file);
}

void WgslFiles::read(std::uint32_t file, syntax::Module& module) {
    included_ = {file};
    // Reading one adds those that it includes.
    for (std::size_t done = 0; done < included_.size() && !reporter.stopped();)
        readAlone(included_[done++], module);
}

void WgslFiles::readAlone(std::uint32_t file, syntax::Module& module) {
    const std::size_t first = pragmaLines.size();
    for (const Span comment : commentedPragmas_) {
        if (comment.file == file) pragmaLines.push_back(*pragmaIn(comment));
    }
    std::vector<Token> tokens = conditions_.keptTokens(*this, file);
    std::ranges::sort(std::span(pragmaLines).subspan(first), {}, &Span::begin);
    const std::string imported = resolveImports(tokens, *this, module);
    parse(std::move(tokens), reporter, module);
    if (!imported.empty()) {
        const std::string name = "Bevy/" + files[file].name();
        parse(conditions_.keptTokens(*this, add(name, imported, FileRole::Hidden)), reporter,
              module);
    }
}

}  // namespace fragscope::wgsl
