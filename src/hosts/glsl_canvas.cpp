// glslCanvas, which The Book of Shaders uses, with the two more that glslViewer has, and some of
// the same names without their `u_`.

#include <array>

#include "hosts/hosts.h"

namespace fragscope {
namespace {

constexpr auto kCanvasUniforms = std::to_array<HostUniform>({
    {"u_resolution", HostInput::Resolution, Base::Float, 2},
    {"u_time", HostInput::Time},
    {"u_mouse", HostInput::Mouse, Base::Float, 2},
    {.name = "u_frame", .input = HostInput::Frame, .base = Base::Int, .yields = true},
    {.name = "u_delta", .input = HostInput::TimeDelta, .yields = true},
    {"resolution", HostInput::Resolution, Base::Float, 2},
    {"time", HostInput::Time},
    {"mouse", HostInput::Mouse, Base::Float, 2},
});

}  // namespace

constexpr ShaderHost kGlslCanvas{
    .name = "glslCanvas",
    .key = "glslcanvas",
    .uniforms = kCanvasUniforms,
    .sizeEnding = "Resolution",  // `u_tex0Resolution` is the size of `u_tex0`.
};

}  // namespace fragscope
