#pragma once

// What a host may look at, to tell whether a shader was written for it and what it leaves out.

#include <cstdint>
#include <initializer_list>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace fragscope {
inline namespace deferred {

using Names = std::initializer_list<std::string_view>;

/// A token as it is written, before any macro is replaced.
struct ClueWord {
    std::string_view text;
    std::uint32_t begin = 0;  // In bytes, as in a Span.
    std::uint32_t end = 0;
    bool isName = false;
    bool startsLine = false;
};

[[nodiscard]] bool startsWith(std::span<const ClueWord> words, Names phrase);
/// The place of the first word after `place` that starts a line, or the end.
[[nodiscard]] std::size_t lineEnd(std::span<const ClueWord> words, std::size_t place);

/// The words of one stage, without its comments. `#if` hides none of them.
class StageClues {
public:
    /// The stage's own file is added first, and then each file of the author's that it includes.
    void add(std::vector<ClueWord> words);

    /// False for a vertex stage that the author did not write.
    [[nodiscard]] bool exists() const { return !files_.empty(); }
    // These three are of the stage's own file.
    [[nodiscard]] std::span<const ClueWord> words() const {
        return exists() ? files_.front() : std::span<const ClueWord>();
    }
    [[nodiscard]] std::size_t count(std::string_view word) const;
    /// An empty one if that file has none such.
    [[nodiscard]] ClueWord firstOwn(std::string_view word) const;
    /// What follows `#version`, such as "300 es". Empty without that line.
    [[nodiscard]] const std::string& version() const { return version_; }
    /// What stands in the brackets of each `#include <…>`.
    [[nodiscard]] const std::vector<std::string>& libraries() const { return libraries_; }

    // Each of these asks whether it is so of any of the names. One that follows a `.` is not seen.
    [[nodiscard]] bool mentions(Names names) const;
    /// As a variable, a parameter, a function, a type or a macro, in any scope.
    [[nodiscard]] bool declares(Names names) const;
    /// The same, outside any function or struct.
    [[nodiscard]] bool declaresGlobally(Names names) const;
    /// The same, outside any `#if` too.
    [[nodiscard]] bool alwaysDeclares(Names names) const;
    /// It is mentioned, and declared nowhere.
    [[nodiscard]] bool lacks(Names names) const;
    /// Outside all brackets, as `out` is when it makes an output.
    [[nodiscard]] bool mentionsGlobally(Names names) const;

    /// Whether these words come one after another.
    [[nodiscard]] bool hasPhrase(Names phrase) const { return !find(phrase).empty(); }
    /// The first word after such a phrase, if it is on the same line.
    [[nodiscard]] std::string_view wordAfter(Names phrase) const;

private:
    using NameSet = std::set<std::string_view>;

    void readDirective(const std::vector<ClueWord>& words, std::size_t first, std::size_t end);
    /// From the phrase to the end of its file. Empty if there is none.
    [[nodiscard]] std::span<const ClueWord> find(Names phrase) const;

    std::vector<std::vector<ClueWord>> files_;
    std::string version_;
    std::vector<std::string> libraries_;
    NameSet mentioned_;
    NameSet mentionedGlobally_;
    NameSet declared_;
    NameSet declaredGlobally_;
    NameSet alwaysDeclared_;
    int openConditions_ = 0;
};

struct HostClues {
    StageClues fragment;
    StageClues vertex;
    /// The author chose a mesh, or something else that only a vertex stage can draw.
    bool asksForMesh = false;
    /// It is valid GLSL ES on the quad. Unless its pragma names the host, such a shader gets
    /// nothing of a HostSupply but `uniforms`, so that recognising it cannot change its meaning.
    /// `HostSupply::amendsWhatRuns` is the exception.
    bool runsAsWritten = false;
    std::string_view fileName{};  // Of the fragment stage.
    bool isBuffer = false;        // It is read as a buffer's pass, and not as Image.
};

}  // namespace deferred
}  // namespace fragscope
