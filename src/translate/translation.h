#pragma once

// A GLSL shader with all its passes as WGSL, file for file, so that a lesson can be read in either.

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "program/pass.h"
#include "translate/names.h"
#include "translate/page.h"

namespace fragscope::wgsl {

/// One stage of one pass.
struct TranslatedStage {
    std::shared_ptr<const Shader> original;
    ModuleNames names;
    std::vector<WrittenLine> lines{};  // Of its own file.

    /// The lines, counted from 1, that were written from these. None if none was.
    [[nodiscard]] std::optional<std::pair<int, int>> linesFor(int first, int last) const;
    /// The one that has the value of this line of the GLSL, or else the nearest above it.
    [[nodiscard]] int lineFor(int line) const;
};

struct Translation {
    std::string refusal{};  // Why there is nothing else, if there is not.
    Sources sources{};
    std::map<std::string, TranslatedStage>
        stages{};  // By pass, with kVertexPass for Image's other stage.
};

/// Every pass has a shader. The author's unused functions and the whole of each include are kept,
/// since a reader may want to call them.
[[nodiscard]] Translation translate(const CheckedPasses& passes);

}  // namespace fragscope::wgsl
