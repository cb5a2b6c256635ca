#include "hosts/clues.h"

#include <algorithm>

namespace fragscope {
inline namespace deferred {
namespace {

bool isOneOf(std::string_view word, Names names) { return std::ranges::count(names, word) > 0; }

bool holdsAny(const std::set<std::string_view>& set, Names names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return set.contains(name); });
}

/// Finds declarations without knowing what is a type: two names in a row declare the second, and so
/// does each comma after that, until the statement or its brackets end.
class DeclarationFinder {
public:
    /// Takes each word of the code in turn. Returns whether it is a name that is being declared.
    bool take(const ClueWord& word, std::string_view next) {
        bool declares = false;
        if (word.isName) {
            const bool afterType = (last_.isName && !isOneOf(last_.text, {"return", "else", "do",
                                                                          "case", "invariant"})) ||
                                   last_.text == "]";
            declares = (afterType || (last_.text == "," && listDepth_ == depth_)) &&
                       isOneOf(next, {";", ",", "=", "[", "(", ")", "{", ":"});
            if (declares && afterType && next != "(") listDepth_ = depth_;
        } else if (isOneOf(word.text, {"(", "[", "{"})) {
            ++depth_;
        } else if (isOneOf(word.text, {")", "]", "}"})) {
            depth_ = std::max(depth_ - 1, 0);
        }
        if (word.text == ";" || depth_ < listDepth_) listDepth_ = -1;
        last_ = word;
        return declares;
    }

    [[nodiscard]] bool isOutside() const { return depth_ == 0; }

private:
    ClueWord last_;
    int depth_ = 0;
    int listDepth_ = -1;
};

}  // namespace

bool startsWith(std::span<const ClueWord> words, Names phrase) {
    return words.size() >= phrase.size() &&
           std::ranges::equal(words.first(phrase.size()), phrase, {}, &ClueWord::text);
}

std::size_t lineEnd(std::span<const ClueWord> words, std::size_t place) {
    const std::span<const ClueWord> rest = words.subspan(place + 1);
    return place + 1 + (std::ranges::find_if(rest, &ClueWord::startsLine) - rest.begin());
}

void StageClues::add(std::vector<ClueWord> words) {
    DeclarationFinder finder;
    bool inDirective = false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const ClueWord& word = words[i];
        if (word.startsLine) inDirective = word.text == "#";
        if (word.startsLine && inDirective) readDirective(words, i + 1, lineEnd(words, i));
        const bool isSeen = word.isName && (i == 0 || words[i - 1].text != ".");
        if (isSeen) mentioned_.insert(word.text);
        if (inDirective) continue;
        if (isSeen && finder.isOutside()) mentionedGlobally_.insert(word.text);
        if (!finder.take(word, i + 1 < words.size() ? words[i + 1].text : "")) continue;
        declared_.insert(word.text);
        if (finder.isOutside()) declaredGlobally_.insert(word.text);
        if (finder.isOutside() && openConditions_ == 0) alwaysDeclared_.insert(word.text);
    }
    files_.push_back(std::move(words));
}

void StageClues::readDirective(const std::vector<ClueWord>& words, std::size_t first,
                               std::size_t end) {
    const std::string_view name = first < end ? words[first].text : "";
    if (name.starts_with("if")) ++openConditions_;
    if (name == "endif" && openConditions_ > 0) --openConditions_;
    if (end < first + 2) return;
    if (name == "define") {
        declared_.insert(words[first + 1].text);
        declaredGlobally_.insert(words[first + 1].text);
    } else if (name == "version" && version_.empty()) {
        version_ = words[first + 1].text;
        if (first + 2 < end) version_.append(" ").append(words[first + 2].text);
    } else if (name == "include" && words[first + 1].text == "<") {
        std::string& library = libraries_.emplace_back();
        for (std::size_t i = first + 2; i + 1 < end; ++i) library += words[i].text;
    }
}

std::size_t StageClues::count(std::string_view word) const {
    return std::ranges::count(words(), word, &ClueWord::text);
}

ClueWord StageClues::firstOwn(std::string_view word) const {
    const std::span<const ClueWord> own = words();
    const auto found = std::ranges::find(own, word, &ClueWord::text);
    return found == own.end() ? ClueWord() : *found;
}

bool StageClues::mentions(Names names) const { return holdsAny(mentioned_, names); }
bool StageClues::declares(Names names) const { return holdsAny(declared_, names); }
bool StageClues::declaresGlobally(Names names) const { return holdsAny(declaredGlobally_, names); }
bool StageClues::alwaysDeclares(Names names) const { return holdsAny(alwaysDeclared_, names); }
bool StageClues::mentionsGlobally(Names names) const { return holdsAny(mentionedGlobally_, names); }

bool StageClues::lacks(Names names) const {
    return std::ranges::any_of(names, [&](std::string_view name) {
        return mentioned_.contains(name) && !declared_.contains(name);
    });
}

std::span<const ClueWord> StageClues::find(Names phrase) const {
    for (const std::vector<ClueWord>& words : files_) {
        const auto found = std::ranges::search(words, phrase, {}, &ClueWord::text);
        if (!found.empty()) return {found.begin(), words.end()};
    }
    return {};
}

std::string_view StageClues::wordAfter(Names phrase) const {
    const std::span<const ClueWord> rest = find(phrase);
    return rest.size() <= phrase.size() || rest[phrase.size()].startsLine
               ? ""
               : rest[phrase.size()].text;
}

}  // namespace deferred
}  // namespace fragscope
