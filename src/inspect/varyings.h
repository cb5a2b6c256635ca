#pragma once

// From a fragment's inputs back to the corners that they were blended from.

#include <span>
#include <string>
#include <vector>

#include "inspect/why.h"

namespace fragscope {

/// Null if the program is no vertex stage.
[[nodiscard]] const Variable* positionOutputOf(const Program& program);
/// The vertex stage's output that fed this scalar of an input at the traced pixel. Null if none
/// did: it was set, or is a stand-in, or is the pixel's own x or y.
[[nodiscard]] const Variable* outputBehind(const Outline& outline, const Trace& trace,
                                           const Variable& input, std::uint32_t scalar = 0);
/// That corner's share of an input of the fragment stage, which may be `flat` or `noperspective`.
[[nodiscard]] double weightOf(const Winner& winner, std::size_t corner, const Variable& input);
/// Every scalar of a variable, as a run leaves it.
[[nodiscard]] std::vector<Cell> cellsAtEndOf(const Trace& run, const Variable& variable);
/// Whether that corner of the trace's Winner has a part in an input. A `flat` one is the last's.
[[nodiscard]] bool takesFrom(const Winner& winner, std::size_t corner, const Variable& input);
/// The scalars of the vertex stage's outputs that `given` took from one corner, as they are at the
/// end of its run. `given` are cells of the fragment stage's inputs and uniforms.
[[nodiscard]] std::vector<Cell> outputsBehind(const Outline& outline, const Trace& trace,
                                              std::span<const Cell> given, std::size_t corner);

/// "corner 2"; or "end 2" of a line.
[[nodiscard]] std::string nameOfCorner(const Winner& winner, std::size_t corner);

inline namespace deferred {

/// The lines of the vertex stage that fed what `why` is about, at any corner. In order, each once.
[[nodiscard]] std::vector<Line> vertexLinesBehind(const Outline& outline, const Trace& trace,
                                                  const Why& why);
/// As a sentence with a capital letter, without its full stop.
[[nodiscard]] std::string describeVanishing(const Trace::Vanished& vanished, Language language);
/// "triangle 812", or "triangle 812 of instance 3".
[[nodiscard]] std::string nameOfWinner(const Winner& winner, bool isInstanced);

}  // namespace deferred
}  // namespace fragscope
