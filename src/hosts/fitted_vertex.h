#pragma once

// A vertex stage for a fragment shader that comes without one. Only the names of its inputs say
// what they are, so each is a guess, which the reader must be told of.

#include <optional>
#include <string>
#include <vector>

#include "program/program.h"

namespace fragscope {
inline namespace deferred {

struct FittedVertex {
    struct Given {
        bool isAttribute = false;  // Or else a uniform.
        Type type;
        std::string name;
        const char* comment = "";
    };
    struct Output {
        const Variable* input = nullptr;  // The fragment stage's.
        std::string code;
        std::string meaning;
    };

    // The code is in the fragment stage's language.
    std::vector<Given> givens;
    std::string inView;           // `NAME = VALUE`, of the vertex in the camera's space.
    std::string position;         // In clip space.
    std::vector<Output> outputs;  // None for an input whose name says nothing.
    std::string text;             // All of them as plain GLSL ES 3.00, for a GLSL shader.
    /// The end of a sentence: "; it takes vUv for the texture coordinates, and …". May be empty.
    std::string guesses;
    std::optional<Span> guessed;  // Of the first of those.
    /// The shader reads more of a surface than a flat quad can show: a normal, or the camera.
    bool needsSurface = false;
    bool readsNormal = false;
};

[[nodiscard]] FittedVertex fitVertexStage(const Program& fragment,
                                          const HostSupply* supply = nullptr);

/// A stage that fills the frame. Its `statements` see `corner`, from (0, 0) at the bottom left to
/// (1, 1).
[[nodiscard]] std::string quadVertexStage(std::string_view outputs, std::string_view statements);

}  // namespace deferred
}  // namespace fragscope
