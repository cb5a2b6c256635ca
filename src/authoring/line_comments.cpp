#include "authoring/line_comments.h"

#include "glsl/file_set.h"
#include "program/words.h"

namespace fragscope {
namespace {

std::string withoutEndBlanks(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r\n\\";
    const std::size_t first = text.find_first_not_of(kBlanks);
    if (first == std::string_view::npos) return {};
    return std::string(text.substr(first, text.find_last_not_of(kBlanks) + 1 - first));
}

std::string indentedLines(const std::string& text, const std::string& indent) {
    std::string lines;
    for (const std::string& line : splitWords(text, "\r\n")) {
        const std::string bare = line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
        if (!bare.empty()) lines += indent + (bare[0] == '*' ? " " : "") + bare + "\n";
    }
    return lines;
}

}  // namespace

LineComments::LineComments(const Shader& shader) : shader_(shader) {
    const Sources none;
    FileSet files(none);
    for (std::uint32_t file = 0; file < shader.files.size(); ++file) {
        const SourceFile& source = shader.files[file];
        const std::string_view text = source.text();
        std::size_t end = text.size() - withoutByteOrderMark(text).size();
        bool isFirst = true;
        for (const Token& token :
             files.lexed(files.add(source.name(), text, source.role())).tokens) {
            std::string_view gap = text.substr(end, token.span.begin - end);
            const std::string_view sameLine = gap.substr(0, gap.find('\n'));
            if (!std::exchange(isFirst, false) && sameLine.find("/*") == std::string_view::npos) {
                if (std::string beside = withoutEndBlanks(sameLine); !beside.empty())
                    byLine_[{file, source.lineOf(static_cast<std::uint32_t>(end))}].beside = beside;
                gap.remove_prefix(sameLine.size());
            }
            if (const std::string above = withoutEndBlanks(gap); !above.empty())
                byLine_[{file, source.lineOf(token.span.begin)}].above += above + "\n";
            end = token.span.end;
        }
    }
}

std::string LineComments::around(Span at, const std::string& indent, const std::string& code) {
    const auto found = byLine_.extract({at.file, shader_.files[at.file].lineOf(at.begin)});
    if (!found) return indent + code + "\n";
    const auto& [above, beside] = found.mapped();
    return indentedLines(above, indent) + indent + code + (beside.empty() ? "" : " ") + beside +
           "\n";
}

std::string LineComments::rest(Stage stage) const {
    std::string text;
    for (const auto& [place, near] : byLine_) {
        const bool ofVertex =
            place.first == shader_.vertexFile && place.first != shader_.fragmentFile;
        if (shader_.files[place.first].role() == FileRole::Author &&
            (shader_.vertex && ofVertex) == (stage == Stage::Vertex)) {
            text += indentedLines(near.above + near.beside, "");
        }
    }
    return text;
}

}  // namespace fragscope
