#include "authoring/named_paths.h"

#include <algorithm>

#include "front/text_word.h"

namespace fragscope {
namespace {

/// The spans of comments and directives, which alone can name a file.
std::vector<Span> remarksOf(const FileSet& files) {
    std::vector<Span> remarks;
    bool inDirective = false;
    for (const Token& token : files.lexed(0).tokens) {
        if (token.startsLine) inDirective = token.symbol == "#"_s;
        if (inDirective && token.startsLine) remarks.push_back(token.span);
        if (inDirective) remarks.back().end = token.span.end;
    }
    for (const Comment& comment : files.lexed(0).comments) remarks.push_back(comment.span);
    return remarks;
}

void addPathsIn(const FileSet& files, Span remark, std::vector<Span>& paths) {
    // Quotes need no space before them, as in `#include"a.glsl"`.
    const std::string_view text = files.textOf(remark);
    for (std::size_t open = text.find('"'); open < text.size();) {
        const std::size_t close = text.find_first_of("\"\n", open + 1);
        const bool closed = close < text.size() && text[close] == '"';
        if (closed) {
            paths.push_back({0, static_cast<std::uint32_t>(remark.begin + open + 1),
                             static_cast<std::uint32_t>(remark.begin + close)});
        }
        open = close < text.size() ? text.find('"', close + 1) : close;
    }
    std::vector<TextWord> words;
    splitWords(remark, files, words);
    for (std::size_t i = 1; i < words.size(); ++i) {
        // A channel's shape may stand between its number and its image.
        const std::size_t after =
            words[i - 1].text == "cube" || words[i - 1].text == "volume" ? i - 1 : i;
        const bool namesImage =
            words[i - 1].text.ends_with("@texture") ||
            (after > 1 && words[after - 2].text == "channel" && words[after - 1].number());
        if (namesImage && !words[i].quoted) paths.push_back(words[i].span);
    }
}

}  // namespace

std::vector<std::string> splitAtPaths(std::string_view text) {
    const Sources none;
    FileSet files(none);
    files.add("", text, FileRole::Author);
    std::vector<Span> paths;
    for (const Span remark : remarksOf(files)) addPathsIn(files, remark, paths);
    std::ranges::sort(paths, {}, &Span::begin);

    std::vector<std::string> pieces;
    std::size_t done = 0;
    for (const Span path : paths) {
        if (path.begin < done) continue;  // A comment inside a directive is seen twice.
        pieces.emplace_back(text.substr(done, path.begin - done));
        pieces.emplace_back(files.textOf(path));
        done = path.end;
    }
    pieces.emplace_back(text.substr(done));
    return pieces;
}

}  // namespace fragscope
