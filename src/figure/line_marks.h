#pragma once

// What an Inspector says about single lines of the code.

#include <optional>
#include <string>
#include <vector>

#include "figure/inspector.h"
#include "inspect/whole_run.h"

namespace fragscope {

enum class MarkKind : std::uint8_t { Hazard, Mild, Gpu, Culprit };

struct LineNote {
    Line line;
    MarkKind kind = MarkKind::Hazard;
    std::string text;
};

struct LineMarks {
    /// Hazards, where the GPU parts, and where a distance breaks. What is in an included file is
    /// also noted where the shader's own file calls it, if that is known.
    std::vector<LineNote> notes;
    /// The lines to light, with the declarations of what they read. None unless Why is open.
    std::optional<std::vector<Line>> lit;
    std::vector<LineCost> costs;  // At the probed pixel. Empty unless Cost is open.
};

/// For the listing. It is quick.
[[nodiscard]] LineMarks lineMarks(const Inspector& inspector);
/// For an open call: only what happened inside that one call. It takes a pass over the trace.
[[nodiscard]] LineMarks lineMarks(const Inspector& inspector, const OpenCall& call);

}  // namespace fragscope
