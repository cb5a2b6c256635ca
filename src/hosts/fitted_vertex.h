#pragma once

// A vertex stage for a fragment shader that comes without one. Only the names of its inputs say
// what they are, so each is a guess, which the reader must be told of.

#include <optional>
#include <string>

#include "program/program.h"

namespace fragscope {
inline namespace deferred {

struct FittedVertex {
    std::string text;  // Plain GLSL ES 3.00. It leaves out the inputs whose names say nothing.
    /// The end of a sentence: "; it takes vUv for the texture coordinates, and …". May be empty.
    std::string guesses;
    std::optional<Span> guessed;  // Of the first of those.
    /// The shader reads more of a surface than a flat quad can show: a normal, or the camera.
    bool needsSurface = false;
};

[[nodiscard]] FittedVertex fitVertexStage(const Program& fragment,
                                          const HostSupply* supply = nullptr);

/// A stage that fills the frame. Its `statements` see `corner`, from (0, 0) at the bottom left to
/// (1, 1).
[[nodiscard]] std::string quadVertexStage(std::string_view outputs, std::string_view statements);

}  // namespace deferred
}  // namespace fragscope
