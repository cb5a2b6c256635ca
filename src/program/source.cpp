#include "program/source.h"

#include <algorithm>
#include <bit>
#include <cctype>

namespace fragscope {

Span join(Span first, Span second) {
    if (first.file != second.file) return first;
    return {first.file, std::min(first.begin, second.begin), std::max(first.end, second.end)};
}

Character firstCharacter(std::string_view text) {
    constexpr Character kInvalid{Character::kReplacement, 1};
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::uint32_t>(std::countl_one(lead));
    if (length == 0) return {lead, 1};
    if (length == 1 || length > 4 || length > text.size()) return kInvalid;
    char32_t code = lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) return kInvalid;
        code = code << 6U | (byte & 0x3F);
    }
    const char32_t smallest = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    if (code < smallest || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return kInvalid;
    return {code, length};
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto [code, length] = firstCharacter(text);
        if (code == Character::kReplacement) {
            result += "\xEF\xBF\xBD";
        } else if ((code < ' ' && code != '\t' && code != '\n') || (code >= 0x7F && code < 0xA0)) {
            result += ' ';
        } else {
            result += text.substr(0, length);
        }
        text.remove_prefix(length);
    }
    return result;
}

std::string_view withoutByteOrderMark(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

bool isUtf16(std::string_view text) {
    // A browser hands the mark over as two replacement characters.
    return text.starts_with("\uFFFD\uFFFD") || text.starts_with("\xFF\xFE") ||
           text.starts_with("\xFE\xFF") ||
           (text.size() >= 4 && (text[0] == 0) != (text[1] == 0) &&
            (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0));
}

bool isNamed(std::string_view name, std::string_view ending) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return name.size() >= ending.size() &&
           std::ranges::equal(name.substr(name.size() - ending.size()), ending, {}, lower);
}

std::string resolvePath(std::string_view from, std::string_view path) {
    if (path.starts_with('/') || path.starts_with(kProjectRoot)) return std::string(path);
    std::string result(from.substr(0, from.rfind('/') + 1));
    for (std::size_t slash = 0; (slash = path.find('/')) != std::string_view::npos;) {
        const std::string_view folder = path.substr(0, slash + 1);
        path.remove_prefix(slash + 1);
        if (folder == "./" || folder == "/") continue;
        if (folder == "../" && result.size() > 1 && !result.ends_with("./")) {
            result.resize(result.rfind('/', result.size() - 2) + 1);
        } else {
            result += folder;
        }
    }
    return result += path;
}

SourceFile::SourceFile(std::string name, std::string text, FileRole role)
    : name_(std::move(name)), text_(std::move(text)), role_(role), lineStarts_{0} {
    for (std::uint32_t i = 0; i < text_.size(); ++i) {
        const bool endsLine = text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n');
        if (endsLine) lineStarts_.push_back(i + 1);
    }
}

int SourceFile::lineOf(std::uint32_t offset) const {
    return static_cast<int>(std::ranges::upper_bound(lineStarts_, offset) - lineStarts_.begin());
}

Position SourceFile::positionOf(std::uint32_t offset) const {
    Position position{lineOf(offset), 1};
    const std::uint32_t start = lineStart(position.line);
    std::string_view before = std::string_view(text_).substr(start, offset - start);
    if (start == 0) before = withoutByteOrderMark(before);
    for (; !before.empty(); ++position.column) before.remove_prefix(firstCharacter(before).length);
    return position;
}

std::uint32_t SourceFile::lineStart(int line) const { return lineStarts_[line - 1]; }

std::string_view SourceFile::lineText(int line) const {
    const std::size_t end = line < lineCount() ? lineStarts_[line] : text_.size();
    std::string_view text = std::string_view(text_).substr(0, end).substr(lineStart(line));
    while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
    return line == 1 ? withoutByteOrderMark(text) : text;
}

}  // namespace fragscope
