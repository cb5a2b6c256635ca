#include "inspect/text_match.h"

#include <algorithm>

namespace fragscope {
inline namespace deferred {
namespace {

/// Of the table of common lines. A larger change is taken as one block.
constexpr std::size_t kMostTableCells = 4'000'000;

using TrimmedLines = std::vector<std::string_view>;

TrimmedLines trimmedLinesOf(const SourceFile& file) {
    TrimmedLines lines(file.lineCount());
    for (int i = 0; i < file.lineCount(); ++i) {
        const std::string_view line = file.lineText(i + 1);
        lines[i] = line.substr(std::min(line.find_first_not_of(" \t"), line.size()));
    }
    return lines;
}

/// For each of `from`, its index in `to` by their longest common subsequence, or -1.
std::vector<int> commonLines(const TrimmedLines& from, const TrimmedLines& to) {
    std::vector<int> same(from.size(), -1);
    int start = 0;
    auto fromEnd = static_cast<int>(from.size());
    auto toEnd = static_cast<int>(to.size());
    for (; start < std::min(fromEnd, toEnd) && from[start] == to[start]; ++start)
        same[start] = start;
    while (start < std::min(fromEnd, toEnd) && from[fromEnd - 1] == to[toEnd - 1])
        same[--fromEnd] = --toEnd;
    const std::size_t width = toEnd - start + 1;
    if (width * std::uint64_t(fromEnd - start + 1) > kMostTableCells) return same;

    std::vector<std::uint16_t> table(width * (fromEnd - start + 1));
    const auto length = [&](int i, int j) -> std::uint16_t& {
        return table[(i - start) * width + j - start];
    };
    for (int i = fromEnd; i-- > start;) {
        for (int j = toEnd; j-- > start;) {
            length(i, j) = from[i] == to[j] ? length(i + 1, j + 1) + 1
                                            : std::max(length(i + 1, j), length(i, j + 1));
        }
    }
    for (int i = start, j = start; i < fromEnd && j < toEnd;) {
        if (from[i] == to[j]) {
            same[i++] = j++;
        } else {
            ++(length(i + 1, j) >= length(i, j + 1) ? i : j);
        }
    }
    return same;
}

std::ptrdiff_t likeness(std::string_view a, std::string_view b) {
    return (std::ranges::mismatch(a, b).in1 - a.begin()) +
           (std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
}

std::vector<std::vector<SiteId>> sitesByLine(const Outline& outline, std::uint32_t file) {
    std::vector<std::vector<SiteId>> sites(outline.shader().files[file].lineCount());
    for (SiteId id = 0; id < outline.program().sites.size(); ++id) {
        if (outline.site(id).span.file == file) sites[outline.lineOf(id).number - 1].push_back(id);
    }
    return sites;
}

/// A call keeps its place when its arguments are edited.
std::string lastingNameOf(const Outline& outline, SiteId id) {
    return isCall(outline.site(id)) ? outline.site(id).expr->function->name : outline.nameOf(id);
}

}  // namespace

std::vector<int> matchLines(const SourceFile& from, const SourceFile& to) {
    const TrimmedLines before = trimmedLinesOf(from);
    const TrimmedLines after = trimmedLinesOf(to);
    const std::vector<int> same = commonLines(before, after);
    std::vector<int> numbers(before.size());
    int blockStart = 0;  // The lines of `to` that stand between two common ones.
    int blockEnd = -1;
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (same[i] >= 0) {
            numbers[i] = blockStart = same[i] + 1;
            blockEnd = -1;
            continue;
        }
        if (blockEnd < 0) {
            const auto next = std::find_if(same.begin() + static_cast<std::ptrdiff_t>(i),
                                           same.end(), [](int index) { return index >= 0; });
            blockEnd = next == same.end() ? static_cast<int>(after.size()) : *next;
        }
        numbers[i] = std::max(blockStart, 1);
        std::ptrdiff_t best = -1;
        const auto most = static_cast<int>(kMostTableCells / before.size());
        for (int j = blockStart; j < std::min(blockEnd, blockStart + most); ++j) {
            if (const std::ptrdiff_t score = likeness(before[i], after[j]); score > best) {
                best = score;
                numbers[i] = j + 1;
            }
        }
    }
    return numbers;
}

std::vector<SiteId> matchSites(const Outline& from, const Outline& to) {
    std::vector<SiteId> matched(from.program().sites.size(), kNoSite);
    const std::vector<SourceFile>& files = to.shader().files;
    for (std::uint32_t file = 0; file < from.shader().files.size(); ++file) {
        const SourceFile& own = from.shader().files[file];
        const auto other =
            file == 0 ? files.begin() : std::ranges::find(files, own.name(), &SourceFile::name);
        if (other == files.end()) continue;
        const std::vector<int> lines = matchLines(own, *other);
        const auto ownSites = sitesByLine(from, file);
        auto otherSites = sitesByLine(to, static_cast<std::uint32_t>(other - files.begin()));
        // Lines that are as they were come first, so that a new one cannot take their sites.
        for (const bool unchanged : {true, false}) {
            for (int i = 0; i < own.lineCount(); ++i) {
                if ((own.lineText(i + 1) == other->lineText(lines[i])) != unchanged) continue;
                std::vector<SiteId>& free = otherSites[lines[i] - 1];
                std::ranges::reverse(free);
                for (const SiteId id : ownSites[i]) {
                    const std::string name = lastingNameOf(from, id);
                    const auto found = std::find_if(free.rbegin(), free.rend(), [&](SiteId each) {
                        return to.site(each).kind == from.site(id).kind &&
                               to.site(each).type.name() == from.site(id).type.name() &&
                               lastingNameOf(to, each) == name;
                    });
                    if (found == free.rend()) continue;
                    matched[id] = *found;
                    free.erase(std::next(found).base());
                }
                std::ranges::reverse(free);
            }
        }
    }
    return matched;
}

}  // namespace deferred
}  // namespace fragscope
