#pragma once

// Things to press that lead from a fragment's run into the vertex stage's.

#include <span>
#include <string>

#include "inspect/varyings.h"
#include "tools/tool.h"

namespace fragscope {
inline namespace deferred {

/// Whether a figure can show the corners' runs: only Image's vertex stage has a tab.
[[nodiscard]] bool showsCorners(const Outline& outline);
/// Goes to that corner's run with `tool` open, at the last write to any of `outputs`. With no such
/// write it stays where it is.
[[nodiscard]] ToolOption optionForCorner(const Situation& now, std::string label,
                                         std::size_t corner, std::span<const Cell> outputs,
                                         const ToolKind* tool);
/// Adds an item for each input among `given` that the vertex stage fed, which goes to the corner
/// that has the largest share of it, of those that made it no longer finite if any did.
void offerCorners(const Situation& now, std::span<const Cell> given, ToolView& view);

/// Whether the question is about the depth of a fragment that is kept. Call it where no line wrote
/// one.
[[nodiscard]] bool isOfGivenDepth(const Situation& now);
inline constexpr const char* kDepthIsGiven =
    "No line here sets it, so it is what `gl_Position` gives at the corners.";
/// Adds an item for the write of `gl_Position` at the heaviest corner.
void offerPosition(const Situation& now, ToolView& view);

}  // namespace deferred
}  // namespace fragscope
