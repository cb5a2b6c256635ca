#include "figure/listing.h"

#include <algorithm>
#include <charconv>

#include "figure/settings.h"
#include "inspect/format.h"
#include "program/words.h"

namespace fragscope {
namespace {

struct LineSpan {
    int first = 1;
    int last = 1;
};

bool isBlankRun(const CodeRun& run) {
    return run.text.find_first_not_of(" \t") == std::string_view::npos;
}
bool isProseRun(const CodeRun& run) {
    return run.kind == TokenClass::Comment || run.kind == TokenClass::Annotation || isBlankRun(run);
}
bool isBlankLine(const ListedLine& line) { return std::ranges::all_of(line.runs, isBlankRun); }

/// Of the functions defined in the shader's own file: all of them, or those with this name.
std::vector<LineSpan> functionLines(const Outline& outline, std::string_view name = {}) {
    const SourceFile& file = outline.shader().files[0];
    std::vector<LineSpan> spans;
    for (const Function& function : outline.program().functions) {
        if (!function.body || function.span.file != 0) continue;
        if (!name.empty() && function.name != name) continue;
        spans.push_back({file.lineOf(function.span.begin), file.lineOf(function.span.end - 1)});
    }
    return spans;
}

/// For `7`, `3-5`, `12-` or a function's name. Empty if it is none of these.
std::vector<LineSpan> linesNamed(const Outline& outline, std::string_view word) {
    const int count = outline.shader().files[0].lineCount();
    const char* begin = word.data();
    const char* end = begin + word.size();
    LineSpan span;
    auto parsed = std::from_chars(begin, end, span.first);
    if (parsed.ec != std::errc()) return functionLines(outline, word);
    span.last = span.first;
    if (parsed.ptr != end && *parsed.ptr == '-') {
        span.last = count;
        parsed = std::from_chars(parsed.ptr + 1, end, span.last);
    }
    span.last = std::min(span.last, count);
    if (parsed.ptr != end || span.first < 1 || span.first > span.last) return {};
    return {span};
}

void foldAllBut(const std::vector<LineSpan>& spans, std::vector<ListedLine>& lines) {
    if (spans.empty()) return;
    std::vector<bool> kept(lines.size());
    for (const LineSpan& span : spans) {
        std::fill(kept.begin() + span.first - 1, kept.begin() + span.last, true);
    }
    for (ListedLine& line : lines) {
        if (!kept[line.number - 1]) line.display = LineDisplay::Folded;
    }
}

void foldDeclarations(const Outline& outline, std::vector<ListedLine>& lines) {
    std::vector<LineSpan> spans = functionLines(outline);
    for (LineSpan& span : spans) {
        while (span.first > 1 && isCommentLine(lines[span.first - 2])) --span.first;
    }
    foldAllBut(spans, lines);
}

void dropComments(ListedLine& line) {
    if (isCommentLine(line)) {
        if (line.display == LineDisplay::Shown) line.display = LineDisplay::Dropped;
        return;
    }
    while (!line.runs.empty() && isProseRun(line.runs.back())) line.runs.pop_back();
    if (line.runs.empty()) return;
    std::string_view& last = line.runs.back().text;
    last = last.substr(0, last.find_last_not_of(" \t") + 1);
}

/// A fold of nothing but blank lines would take as much room as it saves.
void unfoldBlankStretches(std::vector<ListedLine>& lines) {
    const auto isFolded = [](const ListedLine& line) {
        return line.display == LineDisplay::Folded;
    };
    for (auto first = lines.begin(); first != lines.end();) {
        first = std::find_if(first, lines.end(), isFolded);
        const auto end = std::find_if_not(first, lines.end(), isFolded);
        const bool blank = std::all_of(first, end, isBlankLine);
        for (; first != end; ++first) {
            if (blank) first->display = LineDisplay::Shown;
        }
    }
}

void dropBlankEnds(std::vector<ListedLine>& lines) {
    for (auto line = lines.begin(); line != lines.end() && isBlankLine(*line); ++line) {
        line->display = LineDisplay::Dropped;
    }
    for (auto line = lines.rbegin(); line != lines.rend() && isBlankLine(*line); ++line) {
        line->display = LineDisplay::Dropped;
    }
}

int sharedIndent(const SourceFile& file) {
    std::size_t indent = std::string_view::npos;
    for (int number = 1; number <= file.lineCount(); ++number) {
        indent = std::min(indent, file.lineText(number).find_first_not_of(" \t"));
    }
    return indent == std::string_view::npos ? 0 : static_cast<int>(indent);
}

void applyListingOptions(const Outline& outline, const ListingOptions& options,
                         std::vector<ListedLine>& lines) {
    std::vector<LineSpan> spans;
    for (const std::string& word : splitWords(options.lines)) {
        for (const LineSpan& span : linesNamed(outline, word)) spans.push_back(span);
    }
    foldAllBut(spans, lines);
    if (options.fold) foldDeclarations(outline, lines);
    unfoldBlankStretches(lines);
    if (options.hideComments) std::ranges::for_each(lines, dropComments);
}

ValueRoom roomFor(const Outline& outline, const Outline::Entry& entry) {
    const bool site = entry.site != kNoSite;
    const Type& type = site ? outline.site(entry.site).type : entry.variable->type;
    const bool color =
        site ? outline.isColor(entry.site) : outline.isColor(*entry.variable) && type.isVector();
    // No value of a type is wider than its zeros, but for a long integer.
    const std::string zeros = formatValue(type, std::vector<Word>(type.scalarCount()), color);
    const auto width =
        std::ranges::count_if(zeros, [](char byte) { return (byte & 0xC0) != 0x80; });
    // `true` and `break` speak for themselves.
    const bool named =
        !site || (type.base != Base::Void && outline.site(entry.site).kind != SiteKind::Condition);
    const std::string name = site ? outline.nameOf(entry.site) : entry.variable->name;
    return {named ? name : "", zeros.empty() ? kNumberWidth : static_cast<int>(width), color};
}

}  // namespace

bool isCommentLine(const ListedLine& line) {
    return !isBlankLine(line) && std::ranges::all_of(line.runs, isProseRun);
}

ListedLine listLine(const Outline* outline, Line line, std::vector<CodeRun> runs) {
    ListedLine listed{line.number, std::move(runs)};
    if (!outline) return listed;
    listed.choosable = outline->siteOfLine(line).has_value();
    for (const Outline::Entry& entry : outline->entriesOn(line))
        listed.values.push_back(roomFor(*outline, entry));
    return listed;
}

Listing makeListing(const SourceFile& file, Language language, const Outline* outline,
                    const ListingOptions& options) {
    Listing listing;
    listing.indent = sharedIndent(file);
    for (auto& runs : highlight(file, language, outline ? &outline->shader() : nullptr)) {
        const Line line{0, static_cast<int>(listing.lines.size()) + 1};
        listing.lines.push_back(listLine(outline, line, std::move(runs)));
    }
    if (outline) {
        listing.foldable = options.fold || options.hideComments || !options.lines.empty();
        if (!options.revealed) applyListingOptions(*outline, options, listing.lines);
    }
    dropBlankEnds(listing.lines);
    return listing;
}

std::optional<std::string> lineRangeProblem(const Outline& outline, const std::string& lines) {
    for (const std::string& word : splitWords(lines)) {
        if (linesNamed(outline, word).empty()) {
            return "`" + word +
                   "` is neither a range of the shader's lines nor one of its functions";
        }
    }
    return std::nullopt;
}

}  // namespace fragscope
