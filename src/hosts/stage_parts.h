#pragma once

// Which stage a text is for, and where each is in a text that holds both, or more than GLSL.

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hosts/clues.h"
#include "hosts/supply.h"

namespace fragscope {
inline namespace deferred {

/// For each of a file's words, whether a stage reads it.
using WordMask = std::vector<bool>;

struct StagePart {
    WordMask reads;
    std::string prelude{};  // Defines the macros by which the text tells the stages apart.
};

struct StageParts {
    StagePart fragment;
    std::optional<StagePart> vertex;
    HostRemark remark;  // Says how the text was taken.
};

/// Nothing for a text that is one stage and no more.
[[nodiscard]] std::optional<StageParts> stagePartsOf(std::span<const ClueWord> words);
/// Whether it is a vertex stage, with no fragment stage beside it.
[[nodiscard]] bool isVertexShader(const StageClues& text);

[[nodiscard]] std::vector<ClueWord> wordsIn(std::span<const ClueWord> words, const WordMask& mask);
/// The edits that leave out every other word.
[[nodiscard]] std::vector<WordEdit> editsKeeping(std::span<const ClueWord> words,
                                                 const WordMask& mask);

}  // namespace deferred
}  // namespace fragscope
