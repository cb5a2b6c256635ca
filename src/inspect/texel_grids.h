#pragma once

// What a texture read blended, for a reader.

#include <array>
#include <string>
#include <vector>

#include "draw/texture.h"
#include "eval/trace.h"

namespace fragscope {

struct TexelCell {
    std::string
        place;  // "12, 40", as `texelFetch` counts. A cube map's has its face: "12, 40, -z".
    std::string weight;            // "37.5%", of the whole read.
    std::string value;             // "(1, 0.502, 0, 1)"
    std::array<float, 4> color{};  // From 0 to 1.
    bool inFull = false;           // The value is more than a colour can show.
};

/// The texels of one level, or of one slice of it: one, or four as they lie in the image, with
/// the top row first. A cube map's corner has three.
struct TexelGrid {
    static constexpr bool kIsDeferred = true;  // See api/codec.h.
    std::string caption;                       // "Level 1, 128×128"
    std::vector<TexelCell> cells{};
};

/// The finer level first. `image` is the one that was read.
[[nodiscard]] std::vector<TexelGrid> texelGrids(const Trace& trace, const Trace::Read& read,
                                                const TextureImage& image);

/// Whether the read takes four texels one by one, so that they have no weights.
[[nodiscard]] bool isGather(const Trace& trace, const Trace::Read& read);

}  // namespace fragscope
