#pragma once

#include <string>
#include <vector>

#include "session/session.h"
#include "workbench/ui.h"

namespace fragscope {

struct ValueCell {
    std::string text;
    Swatch swatch;
    ImU32 color = ink::kValue;
    EventId event = kNoEvent;
};

/// A line of code with what stands beside it.
struct CodeRow {
    std::vector<ValueCell> values;
    bool dim = false;      // It did not run, or did not feed what Why is asked about.
    ImU32 noteColor = 0;   // Zero if it has no note.
    std::string note;      // A hazard, or where the GPU parts.
    double costShare = 0;  // Of the costliest line's.
};

/// One for each line of a file of `figure.checked()`.
[[nodiscard]] std::vector<CodeRow> codeRows(const Session& session, std::uint32_t file);

}  // namespace fragscope
