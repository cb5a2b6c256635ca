#pragma once

#include <string>

#include "draw/fixed_state.h"

namespace fragscope {

/// One run of one shader among a figure's passes and frames.
struct Place {
    std::string pass;
    int frame = 0;
    int face = 0;  // Of the cube map.
    Pixel pixel{};
    int corner = 0;  // In kVertexPass: of the triangle, the line or the point that won the pixel.
    DrawChoice draw{};  // In a capture, whose draws each have an Image and a Vertex.

    bool operator==(const Place&) const = default;
};

}  // namespace fragscope
