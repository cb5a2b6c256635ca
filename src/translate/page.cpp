#include "translate/page.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace fragscope::wgsl {
namespace {

constexpr std::size_t kColumns = 100;

bool isBlankText(std::string_view text) { return text.find_first_not_of(" \t\r") == text.npos; }

/// Its lines, less a block's empty first and last ones.
std::vector<std::string> linesOfComment(std::string_view text, bool isBlock) {
    std::vector<std::string> lines;
    std::size_t margin = text.npos;  // What all lines but the first are indented by.
    for (std::size_t at = 0; (at = text.find('\n', at)) != text.npos;) {
        const std::size_t start = text.find_first_not_of(" \t\r", ++at);
        if (start != text.npos && text[start] != '\n') margin = std::min(margin, start - at);
    }
    for (const auto piece : std::views::split(text, '\n')) {
        std::string_view line(piece.begin(), piece.end());
        if (!lines.empty()) line.remove_prefix(std::min(margin, line.size()));
        const std::size_t start = line.find_first_not_of(" \t");
        if (isBlock && start != line.npos &&
            (line.substr(start, 2) == "* " || line.substr(start) == "*"))
            line.remove_prefix(start + 1);
        const bool isTight = isBlock && !line.starts_with(' ') && !line.starts_with('\t');
        lines.push_back(asCommentLine((isTight ? " " : "") + std::string(line)));
    }
    while (lines.size() > 1 && lines.back().empty()) lines.pop_back();
    if (lines.size() > 1 && lines[0].empty()) lines.erase(lines.begin());
    lines.resize(std::max<std::size_t>(lines.size(), 1));
    return lines;
}

/// Where its first annotation starts, with the blanks before that.
std::size_t startOfAnnotations(const std::string& line) {
    for (std::size_t at = 0; (at = line.find('@', at)) != line.npos; ++at) {
        const bool startsWord = at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t';
        if (startsWord && line[at + 1] >= 'a' && line[at + 1] <= 'z')
            return at == 0 ? 0 : line.find_last_not_of(" \t", at - 1) + 1;
    }
    return line.size();
}

}  // namespace

std::string asCommentLine(std::string_view text) {
    std::string line = printable(text);
    std::ranges::replace(line, '\n', ' ');
    // These end a line in WGSL, and not in GLSL.
    for (const std::string_view end : {"\u0085", "\u2028", "\u2029"}) {
        for (std::size_t at = 0; (at = line.find(end, at)) != line.npos;)
            line.replace(at, end.size(), " ");
    }
    line.erase(line.find_last_not_of(" \t") + 1);
    // In WGSL a pragma counts even in a comment.
    const std::size_t start = line.find_first_not_of(" \t");
    const bool isPragma =
        start != line.npos && line[start] == '#' && line.find("fragscope") != line.npos;
    return isPragma ? " //" + line : line;
}

Page::Page(const SourceFile& source, std::uint32_t file, std::span<const Comment> comments)
    : source_(&source), file_(file) {
    const std::string_view text = source.text();
    for (const auto& [span, ownLine] : comments) {
        remarks_.push_back({linesOfComment(text.substr(span.begin, span.end - span.begin),
                                           text[span.begin - 1] == '*'),
                            span.begin, source.lineOf(span.begin), source.lineOf(span.end),
                            ownLine});
    }
}

void Page::keepBlankBefore(int line) {
    const bool isAsked = std::exchange(wantsGap_, false);
    if (lines.empty() || lines.back().text.empty() ||
        (!isAsked && lines.back().text.ends_with('{')))
        return;
    if (isAsked ||
        (line > 1 && line > lines.back().last && isBlankText(source_->lineText(line - 1))))
        lines.push_back({"", std::max(line - 1, 0), std::max(line - 1, 0)});
}

void Page::write(const Remark& remark) {
    if (remark.lines.empty()) return;
    const bool isBeside = !remark.ownLine && remark.first == last_ && remark.lines.size() == 1 &&
                          !lines.empty() && lines.back().last == last_ &&
                          lines.back().text.find("//") == std::string::npos;
    if (isBeside) {
        lines.back().text += " //" + remark.lines[0];
        return;
    }
    keepBlankBefore(remark.first);
    for (const std::string& line : remark.lines)
        lines.push_back({indent_ + "//" + line, remark.first, remark.last});
}

void Page::reach(Span at) {
    while (at.file == file_ && next_ < remarks_.size() && remarks_[next_].begin < at.begin)
        write(remarks_[next_++]);
}

void Page::reachHeading(Span at) {
    if (at.file != file_) return;
    int line = source_->lineOf(at.begin);
    while (line > 1 && !isBlankText(source_->lineText(line))) --line;
    reach({file_, source_->lineStart(line)});
}

void Page::finish(bool all) {
    while (next_ < remarks_.size() && (all || remarks_[next_].first <= last_))
        write(remarks_[next_++]);
}

void Page::writeCode(std::string line) {
    const std::string margin(line.find_first_not_of(' ') + 4, ' ');
    while (line.size() > kColumns && line.find("//") == line.npos) {
        std::size_t cut = 0;
        for (const std::string_view joint : {", ", " + ", " - ", " * ", " && ", " || "}) {
            const std::size_t at = line.rfind(joint, kColumns - joint.size());
            if (at != line.npos) cut = std::max(cut, at + joint.size());
        }
        if (cut <= margin.size() + kColumns / 4) break;
        lines.push_back({line.substr(0, cut - 1), first_, last_});
        line.replace(0, cut, margin);
    }
    lines.push_back({std::move(line), first_, last_});
}

void Page::add(const std::string& code) {
    keepBlankBefore(0);
    for (const auto piece : std::views::split(code, '\n'))
        writeCode(indent_ + std::string(piece.begin(), piece.end()));
}

void Page::add(const std::string& code, Span at) {
    if (at.file != file_ || at.end == 0) return add(code);
    reach(at);
    keepBlankBefore(source_->lineOf(at.begin));
    reach({file_, at.end});
    first_ = source_->lineOf(at.begin);
    last_ = source_->lineOf(std::max(at.begin, at.end - 1));
    add(code);
}

void Page::open(const std::string& head, Span at) {
    add(head.empty() ? "{" : head + " {", at);
    indent_ += "  ";
}

void Page::close(Span whole, const std::string& head, Span at) {
    const bool isHere = whole.file == file_ && whole.end > 0;
    if (isHere) reach({file_, whole.end});
    finish();
    if (!head.empty()) reach(at);
    if (isHere) first_ = last_ = source_->lineOf(whole.end - 1);
    if (!head.empty() && at.file == file_ && at.end > 0) last_ = source_->lineOf(at.end - 1);
    indent_.resize(indent_.size() - 2);
    add(head.empty() ? "}" : "} " + head + " {");
    if (!head.empty()) indent_ += "  ";
}

void Page::gap() {
    finish();
    wantsGap_ = true;
}

std::vector<WrittenLine> Page::takeLastComments() {
    auto start = lines.end();
    while (start != lines.begin() && start[-1].text.starts_with("//")) --start;
    std::vector<WrittenLine> comments(start, lines.end());
    lines.erase(start, lines.end());
    return comments;
}

void Page::putBack(std::vector<WrittenLine> comments) {
    if (!comments.empty()) keepBlankBefore(0);
    std::ranges::move(comments, std::back_inserter(lines));
}

std::vector<Page::Remark*> Page::remarksAbove(int line) {
    std::vector<Remark*> above;
    auto remark = std::ranges::lower_bound(remarks_, line, {}, &Remark::first);
    for (; remark != remarks_.begin() && remark[-1].ownLine && remark[-1].last == line - 1;) {
        above.push_back(&*--remark);
        line = remark->first;
    }
    return above;
}

std::vector<Page::Remark*> Page::remarksBeside(Span name) {
    std::vector<Remark*> beside;
    const int line = source_->lineOf(name.begin);
    for (auto remark = std::ranges::lower_bound(remarks_, name.begin, {}, &Remark::begin);
         remark != remarks_.end() && remark->first == line; ++remark) {
        beside.push_back(&*remark);
    }
    return beside;
}

void Page::skipTo(Span at) {
    finish();
    const std::vector<Remark*> above = remarksAbove(source_->lineOf(at.begin));
    const std::uint32_t start = above.empty() ? at.begin : above.back()->begin;
    while (next_ < remarks_.size() && remarks_[next_].begin < start) ++next_;
}

void Page::dropDescription(Span name) {
    if (name.file != file_) return;
    std::vector<Remark*> remarks = remarksBeside(name);
    if (remarks.empty()) remarks = remarksAbove(source_->lineOf(name.begin));
    // More than one is likely to be the file's credits.
    if (remarks.size() == 1) remarks[0]->lines.clear();
}

std::string Page::takeDescription(Span name) {
    std::string text;
    if (name.file != file_) return text;
    for (Remark* remark : remarksAbove(source_->lineOf(name.begin))) {
        std::erase_if(remark->lines, [](std::string& line) {
            const std::size_t start = startOfAnnotations(line);
            const bool isAnnotated = start < line.size() && line.find(" by ") == line.npos;
            return isAnnotated && line.erase(start).empty();
        });
    }
    for (Remark* remark : remarksBeside(name)) {
        for (const std::string& line : std::exchange(remark->lines, {}))
            text += line.substr(0, startOfAnnotations(line));
    }
    return text;
}

}  // namespace fragscope::wgsl
