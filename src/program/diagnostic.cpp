#include "program/diagnostic.h"

#include <algorithm>

namespace fragscope {
namespace {

/// The line and a caret under `column`. Of a long line, only the part round the caret.
std::string excerpt(std::string_view line, int column, std::uint32_t spanBytes) {
    constexpr int kContext = 100;
    const int first = std::max(1, column - kContext);
    std::string text = first > 1 ? "..." : "";
    std::string marks(text.size(), ' ');
    std::uint32_t marked = 0;
    for (int at = 1; !line.empty() && at <= column + kContext; ++at) {
        const std::string_view character = line.substr(0, firstCharacter(line).length);
        line.remove_prefix(character.size());
        if (at < first) continue;
        text += character;
        if (at < column) {
            marks += character == "\t" ? '\t' : ' ';
        } else if (marked < spanBytes) {
            marks += at == column ? '^' : '~';
            marked += character.size();
        }
    }
    if (marked == 0) marks += '^';
    return printable(text) + (line.empty() ? "\n" : "...\n") + marks + "\n";
}

std::string formatMessage(const SourceFile& file, Span span, const char* severity,
                          const std::string& message) {
    const auto [line, column] = file.positionOf(span.begin);
    return printable(file.name()) + ":" + std::to_string(line) + ":" + std::to_string(column) +
           ": " + severity + ": " + message + "\n" +
           excerpt(file.lineText(line), column, span.end - span.begin);
}

}  // namespace

std::string formatDiagnostic(const Diagnostic& diagnostic, std::span<const SourceFile> files) {
    const char* severity = diagnostic.severity == Severity::Error     ? "error"
                           : diagnostic.severity == Severity::Warning ? "warning"
                                                                      : "note";
    std::string text =
        formatMessage(files[diagnostic.span.file], diagnostic.span, severity, diagnostic.message);
    for (const auto& note : diagnostic.notes) {
        text += formatMessage(files[note.span.file], note.span, "note", note.message);
    }
    return text;
}

}  // namespace fragscope
