#include "meshes/obj_statements.h"

#include <algorithm>

namespace fragscope {
namespace {

struct ObjStatement {
    std::string_view keyword;
    std::size_t leastWords;
    /// What its corners make. With none, its words are coordinates.
    std::optional<Primitive> makes{};
};

constexpr auto kObjStatements = std::to_array<ObjStatement>({{"v", 3},
                                                             {"vt", 1},
                                                             {"vn", 3},
                                                             {"f", 3, Primitive::Triangles},
                                                             {"l", 2, Primitive::Lines},
                                                             {"p", 1, Primitive::Points}});

/// Takes one of `characters` off the front, if it is there.
bool skipOneOf(std::string_view characters, std::string_view& text) {
    const bool found = !text.empty() && std::ranges::count(characters, text[0]) > 0;
    if (found) text.remove_prefix(1);
    return found;
}

/// Returns how many it took off the front.
std::size_t skipDigits(std::string_view& text) {
    std::size_t count = 0;
    while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
    text.remove_prefix(count);
    return count;
}

bool isCoordinate(std::string_view word) {
    skipOneOf("+-", word);
    std::size_t digits = skipDigits(word);
    if (skipOneOf(".", word)) digits += skipDigits(word);
    if (digits > 0 && skipOneOf("eE", word)) {
        skipOneOf("+-", word);
        if (const std::size_t exponent = skipDigits(word); exponent < 1 || exponent > 4)
            return false;
    }
    return digits > 0 && word.empty();
}

/// A bit for each of the three indices that a corner such as `1//2` has. Zero if it is no corner.
unsigned formOfCorner(std::string_view word) {
    constexpr std::size_t kMostDigits = 9;
    unsigned form = 0;
    for (unsigned place = 0; place < 3; ++place) {
        const bool hasSign = skipOneOf("+-", word);
        const std::size_t digits = skipDigits(word);
        if (digits > kMostDigits || (digits == 0 && (hasSign || place == 0))) return 0;
        if (digits > 0) form |= 1U << place;
        if (!skipOneOf("/", word)) break;
    }
    return word.empty() ? form : 0;
}

/// Gives a text's statements one at a time, as words.
class ObjLines {
public:
    explicit ObjLines(std::string_view text) : rest_(text) {}

    [[nodiscard]] bool atEnd() const { return rest_.empty(); }
    /// Of the word that was taken last.
    [[nodiscard]] std::size_t line() const { return line_; }

    /// Empty at the end of a statement.
    std::string_view takeWord() {
        for (;;) {
            while (!rest_.empty() && isBlank(rest_[0])) rest_.remove_prefix(1);
            const auto ends = [](char c) { return isBlank(c) || endsLine(c) || c == '#'; };
            const std::string_view word(rest_.begin(), std::ranges::find_if(rest_, ends));
            rest_.remove_prefix(word.size());
            if (word != "\\") return word;
            nextLine();
        }
    }

    void nextLine() {
        rest_.remove_prefix(std::ranges::find_if(rest_, endsLine) - rest_.begin());
        skipOneOf("\r", rest_);
        skipOneOf("\n", rest_);
        ++line_;
    }

private:
    static bool isBlank(char c) { return c == ' ' || c == '\t'; }
    static bool endsLine(char c) { return c == '\n' || c == '\r'; }

    std::string_view rest_;
    std::size_t line_ = 1;
};

/// Returns what is wrong with its words, if anything, and counts them.
std::optional<std::string> keepWords(const ObjStatement& statement, ObjLines& lines,
                                     std::string& kept, std::size_t& count) {
    unsigned firstForm = 0;
    for (std::string_view word; !(word = lines.takeWord()).empty(); ++count) {
        if (statement.makes) {
            const unsigned form = formOfCorner(word);
            if (form == 0) return quotedPart(word) + " is not the index of a vertex";
            if (count == 0) firstForm = form;
            if (form != firstForm)
                return quotedPart(word) + " is not written as the first corner is";
            while (word.ends_with('/')) word.remove_suffix(1);
        } else if (!isCoordinate(word)) {
            return quotedPart(word) + " is not a finite number, such as -1.5";
        }
        kept.append(1, ' ').append(word);
    }
    if (count >= statement.leastWords) return {};
    return quotedPart(statement.keyword) + " needs " + std::to_string(statement.leastWords) +
           (statement.makes ? " corners" : " numbers") + ", and has " + std::to_string(count);
}

bool couldBeKeyword(std::string_view word) {
    return std::ranges::all_of(word, [](char c) { return (c >= 'a' && c <= 'z') || c == '_'; }) ||
           word == "curv2";
}

}  // namespace

MeshRefusal keepGeometry(std::string_view text, std::string& kept, MeshReading& reading) {
    // Some old programs end a file with these.
    while (text.ends_with('\0') || text.ends_with('\x1A')) text.remove_suffix(1);
    std::array<std::uint64_t, kObjStatements.size()> counts{};
    std::size_t keptLine = 1;
    for (ObjLines lines(text); !lines.atEnd(); lines.nextLine()) {
        const std::string_view keyword = withoutByteOrderMark(lines.takeWord());
        const auto atLine = [&](const std::string& cause) {
            return "is damaged at line " + std::to_string(lines.line()) + ": " + cause;
        };
        const auto* statement = std::ranges::find(kObjStatements, keyword, &ObjStatement::keyword);
        if (statement == kObjStatements.end() && keyword != "s") {
            if (keyword == "curv" || keyword == "surf")
                reading.remark("has curves or free-form surfaces, which are left out");
            if (couldBeKeyword(keyword)) continue;
            if (counts[0] == 0)
                return "is not an OBJ file: line " + std::to_string(lines.line()) +
                       " begins with " + quotedPart(keyword);
            return atLine("no statement begins with " + quotedPart(keyword));
        }
        kept.append(lines.line() - keptLine, '\n').append(keyword);
        keptLine = lines.line();
        if (keyword == "s") {
            const std::string_view group = lines.takeWord();
            kept.append(1, ' ').append(group == "on" ? "1" : group.substr(0, 9));
            continue;
        }
        std::size_t words = 0;
        if (const auto cause = keepWords(*statement, lines, kept, words)) return atLine(*cause);
        std::uint64_t& count = counts[statement - kObjStatements.begin()];
        count += statement->makes ? words + 1 - statement->leastWords : 1;
        if (MeshRefusal refusal = statement->makes ? refusalOfCounts(0, count, *statement->makes)
                                                   : refusalOfCounts(count, 0, {})) {
            return refusal;
        }
    }
    if (counts[0] == 0) return "is not an OBJ file, or has no vertices";
    return {};
}

}  // namespace fragscope
