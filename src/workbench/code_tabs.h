#pragma once

// The row above the code: a tab for each pass, and one for each other file that can be shown.

#include <cstdint>

#include "session/session.h"
#include "workbench/ui.h"

namespace fragscope {

/// How many of `checked().files` can be shown. While the text compiles, the others are those of
/// other passes, which have no values here.
[[nodiscard]] std::size_t shownFileCount(const Figure& figure);
/// `file` is the one on show. A pass's tab shows that pass, whose own file is the first.
void drawCodeTabs(Session& session, Ui& ui, std::uint32_t& file);

}  // namespace fragscope
