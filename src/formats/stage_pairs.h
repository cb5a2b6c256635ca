#pragma once

// Which vertex shader goes with which fragment shader, where no pragma says.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fragscope {

enum class StageFit : std::uint8_t {
    None,      // The fragment shader has a vertex stage already, or can take none.
    Possible,  // Nothing shows that the two belong together.
    Matching,  // It reads varyings, and the vertex shader has them all.
};

inline namespace deferred {

[[nodiscard]] StageFit fitOfStages(std::string_view fragment, std::string_view vertex);

/// `a.vert`, `a.vs`, `a.vsh`, `a.vertex.glsl` and the like.
[[nodiscard]] bool isNamedAsVertexStage(std::string_view name);
/// What the file of the other stage would be called: `a.frag` for `a.vert`, and `vertex.glsl` for
/// `fragment.glsl`. The likeliest comes first, and any folder stays.
[[nodiscard]] std::vector<std::string> namesOfOtherStage(std::string_view name);

}  // namespace deferred
}  // namespace fragscope
