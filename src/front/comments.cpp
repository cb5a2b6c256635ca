#include "front/comments.h"

#include <algorithm>
#include <ranges>

namespace fragscope {
namespace {

/// These keep the work linear when very many declarations share very long comments.
constexpr std::size_t kMaxCommentRun = 64;
constexpr std::uint32_t kMaxCommentBytes = 4096;
constexpr int kMaxSharers = 16;

std::string_view trimmed(std::string_view text, const char* leading) {
    text.remove_prefix(std::min(text.find_first_not_of(leading), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\r*") + 1);
}

/// The comments' lines, without the slashes and stars that decorate them.
std::string commentText(std::span<const Comment> comments, const SourceSet& files,
                        bool cutAnnotations, char separator) {
    std::string text;
    for (const Comment& comment : comments) {
        std::string_view whole = files.textOf(comment.span);
        if (whole.ends_with('\n')) whole.remove_suffix(1);
        // An empty comment is still a line, which sets two paragraphs apart.
        for (const auto piece : std::views::split(whole.empty() ? " " : whole, '\n')) {
            std::string_view line = trimmed({piece.begin(), piece.end()}, " \t/*");
            if (cutAnnotations) {
                const std::size_t cut =
                    line.starts_with('@') ? 0 : std::min(line.find(" @"), line.find("\t@"));
                line = trimmed(line.substr(0, cut), "");
            }
            if (!text.empty() && (!line.empty() || separator == '\n')) text += separator;
            text += line;
        }
    }
    return printable(std::string_view(text).substr(0, text.find_last_not_of('\n') + 1));
}

}  // namespace

NearbyComments::NearbyComments(Span name, const SourceSet& files) {
    const SourceFile& file = files.files[name.file];
    const std::span<const Comment> all = files.commentsOf(name.file);
    const auto firstFrom = [&](std::uint32_t offset) -> std::size_t {
        const auto isBefore = [&](const Comment& comment) { return comment.span.begin < offset; };
        return std::ranges::partition_point(all, isBefore) - all.begin();
    };
    const auto fits = [&](std::size_t first, std::size_t last) {
        return last - first < kMaxCommentRun &&
               all[last].span.end - all[first].span.begin <= kMaxCommentBytes;
    };
    int line = file.lineOf(name.begin);
    const std::size_t after = firstFrom(name.end);
    std::size_t end = after;
    while (end < all.size() && file.lineOf(all[end].span.begin) == line && fits(after, end)) ++end;
    beside = all.subspan(after, end - after);

    line = files.firstLineOf(name);
    end = firstFrom(file.lineStart(line));
    std::size_t first = end;
    for (; first > 0 && fits(first - 1, end - 1); --first) {
        const Comment& comment = all[first - 1];
        if (!comment.ownLine || file.lineOf(comment.span.end) != line - 1) break;
        line = file.lineOf(comment.span.begin);
    }
    above = all.subspan(first, end - first);
}

std::string commentAbout(Span name, const SourceSet& files, bool isAnnotated) {
    const NearbyComments nearby(name, files);
    std::string text = commentText(nearby.beside, files, isAnnotated, ' ');
    if (text.empty()) text = commentText(nearby.above, files, isAnnotated, ' ');
    return text;
}

std::vector<TextWord> annotationWords(std::string_view annotation, Span name,
                                      const SourceSet& files) {
    const NearbyComments nearby(name, files);
    for (const auto comments : {nearby.beside, nearby.above}) {
        for (const Comment& comment : comments) {
            std::vector<TextWord> words;
            splitWords(comment.span, files, words);
            const auto first = std::ranges::find(words, annotation, &TextWord::text);
            if (first == words.end()) continue;
            return {first, std::find_if(first + 1, words.end(), [](const TextWord& word) {
                        return word.text.starts_with('@');
                    })};
        }
    }
    return {};
}

void attachComments(Program& program, const SourceSet& files) {
    int latestLine = 0;
    int sharers = 0;
    const auto isCrowded = [&](Span name) {
        const int line = files.lineOf(name);
        sharers = line == latestLine ? sharers + 1 : 0;
        latestLine = line;
        return sharers >= kMaxSharers;
    };
    for (Variable& variable : program.variables) {
        if (variable.system != SystemValue::None || isCrowded(variable.span)) continue;
        // A comment near the first line of a function is about the function.
        if (variable.function && files.lineOf(variable.function->nameSpan) == latestLine) continue;
        variable.comment = commentAbout(variable.span, files, variable.isGiven());
    }
    for (Function& function : program.functions) {
        if (isCrowded(function.span)) continue;
        function.comment =
            commentText(NearbyComments(function.span, files).above, files, false, '\n');
    }
}

}  // namespace fragscope
