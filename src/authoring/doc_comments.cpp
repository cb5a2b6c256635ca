#include "authoring/doc_comments.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>

#include "glsl/file_set.h"

namespace fragscope {
namespace {

using CommentLines = std::map<int, std::string_view>;

/// The `//` comments that have a line to themselves, less the slashes and one space.
CommentLines commentLinesOf(const FileSet& files) {
    CommentLines lines;
    for (const Comment& comment : files.lexed(0).comments) {
        if (!comment.ownLine || files.files[0].text()[comment.span.begin - 1] != '/') continue;
        std::string_view text = files.textOf(comment.span);
        if (text.starts_with(' ')) text.remove_prefix(1);
        lines[files.lineOf(comment.span)] = text.substr(0, text.find_last_not_of(" \t\r") + 1);
    }
    return lines;
}

/// Adds a line to a paragraph.
void continueWith(std::string_view line, std::string& text) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.empty()) text.append(text.empty() ? "" : " ").append(line);
}

/// The paragraph that a line starts, if it starts one. Its heading is taken off `line`.
std::string* paragraphOpenedBy(std::string_view& line, DocumentedFunction& function,
                               std::map<std::string, std::string>& byParameter) {
    constexpr std::string_view kExample = "@example ";
    if (line.starts_with(kExample)) {
        line.remove_prefix(kExample.size());
        function.example.clear();
        return &function.example;
    }
    const std::size_t start = line.find_first_not_of(" \t");
    const std::size_t colon = line.find(": ");
    if (colon == std::string_view::npos || colon == start) return nullptr;
    const std::string heading(line.substr(start, colon - start));
    const auto isInName = [](unsigned char byte) { return byte == '_' || std::isalnum(byte) != 0; };
    const auto isLower = [](unsigned char byte) { return std::islower(byte) != 0; };
    const bool isParameter = start > 0 && std::ranges::all_of(heading, isInName);
    const bool isLabel = start == 0 && heading.size() > 1 &&
                         std::isupper(static_cast<unsigned char>(heading[0])) != 0 &&
                         std::ranges::all_of(heading.substr(1), isLower);
    if (!isParameter && !isLabel) return nullptr;
    line.remove_prefix(colon + 2);
    return isParameter ? &byParameter[heading]
                       : &function.notes.emplace_back(DocumentedNote{heading, ""}).text;
}

void readCommentAbove(const CommentLines& comments, DocumentedFunction& function) {
    int number = function.firstLine;
    while (comments.contains(number - 1)) --number;
    std::map<std::string, std::string> byParameter;
    std::string* paragraph = &function.summary;
    for (; number < function.firstLine; ++number) {
        std::string_view line = comments.at(number);
        if (std::string* next = paragraphOpenedBy(line, function, byParameter)) paragraph = next;
        continueWith(line, *paragraph);
    }
    std::string arguments;
    for (DocumentedParameter& parameter : function.parameters) {
        const std::string& text = byParameter[parameter.name];
        const std::size_t mark = (" " + text).find(" @");
        parameter.description = text.substr(0, std::max<std::size_t>(mark, 1) - 1);
        if (mark != std::string::npos) parameter.annotations = text.substr(mark);
        arguments += (arguments.empty() ? "" : ", ") + parameter.name;
    }
    if (function.example.empty()) function.example = function.name + "(" + arguments + ")";
}

/// The function whose definition begins at this token, if one does.
std::optional<DocumentedFunction> functionAt(const FileSet& files, const Token* first) {
    const auto spelling = [&](const Token* token) { return files.lexicon.spelling(token->symbol); };
    const auto isName = [](const Token* token) { return token->kind == TokenKind::Name; };
    const Token* token = first;
    while (isName(token)) ++token;
    if (token - first < 2 || token->symbol != "("_s || first->symbol == "else"_s) return {};

    DocumentedFunction function{spelling(token - 1), files.lineOf(first->span)};
    do {
        ++token;
        if (token->kind == TokenKind::End || token->symbol == "("_s) return {};
        const bool endsParameter = token->symbol == ","_s || token->symbol == ")"_s;
        if (endsParameter && isName(token - 1) && isName(token - 2))
            function.parameters.push_back({spelling(token - 2), spelling(token - 1)});
    } while (token->symbol != ")"_s);
    if ((++token)->symbol != "{"_s) return {};

    function.lastLine = function.firstLine;
    for (int depth = 0; token->kind != TokenKind::End; ++token) {
        depth += (token->symbol == "{"_s) - (token->symbol == "}"_s);
        if (depth > 0) continue;
        function.lastLine = files.lineOf(token->span);
        break;
    }
    return function;
}

}  // namespace

DocumentedFile readDocComments(std::string_view text) {
    const Sources none;
    FileSet files(none);
    files.add("", text, FileRole::Author);
    const CommentLines comments = commentLinesOf(files);

    DocumentedFile file;
    for (const Token& token : files.lexed(0).tokens) {
        if (!token.startsLine || !comments.contains(files.lineOf(token.span) - 1)) continue;
        if (std::optional<DocumentedFunction> function = functionAt(files, &token)) {
            readCommentAbove(comments, *function);
            file.functions.push_back(std::move(*function));
        }
    }
    int line = 1;
    for (; comments.contains(line); ++line) continueWith(comments.at(line), file.summary);
    if (!file.functions.empty() && file.functions[0].firstLine == line) file.summary.clear();
    return file;
}

}  // namespace fragscope
