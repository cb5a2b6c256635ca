#pragma once

// Letters as distance fields, for the stand-ins.

#include <glm/glm.hpp>
#include <vector>

namespace fragscope {
inline namespace deferred {

inline constexpr int kGlyphSide = 64;  // In texels. A letter takes half of that width.

struct GlyphTexel {
    float distance = kGlyphSide;  // To the outline, in texels. It is negative inside.
    glm::vec2 gradient{0};
};

/// One of 256 glyphs, from its bottom row. They are Latin-1's, with symbols and Greek letters in
/// place of its control codes.
[[nodiscard]] std::vector<GlyphTexel> glyphField(int code);

}  // namespace deferred
}  // namespace fragscope
