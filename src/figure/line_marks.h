#pragma once

// What an Inspector says about single lines of the code.

#include <optional>
#include <string>
#include <vector>

#include "figure/inspector.h"

namespace fragscope {

enum class MarkKind : std::uint8_t { Hazard, Mild, Gpu, Culprit };

struct LineNote {
    Line line;
    MarkKind kind = MarkKind::Hazard;
    std::string text;
};

/// Hazards, where the GPU parts, and where a distance breaks. What is in an included file is also
/// noted where the shader's own file calls it, if that is known.
[[nodiscard]] std::vector<LineNote> lineNotes(const Inspector& inspector);
/// The lines to light, with the declarations of what they read. None unless Why is open.
[[nodiscard]] std::optional<std::vector<Line>> litLines(const Inspector& inspector);
/// The probed pixel's costs. Empty unless Cost is open.
[[nodiscard]] std::vector<LineCost> shownCosts(const Inspector& inspector);

}  // namespace fragscope
