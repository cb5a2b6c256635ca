// What Shadertoy puts around the code of an Image tab.

#include <array>

#include "hosts/hosts.h"

namespace fragscope {
namespace {

constexpr auto kShadertoyUniforms = std::to_array<HostUniform>({
    {"iResolution", HostInput::Resolution, Base::Float, 3},
    {.name = "iTime", .input = HostInput::Time, .formerName = "iGlobalTime"},
    {"iTimeDelta", HostInput::TimeDelta},
    {.name = "iFrame", .input = HostInput::Frame, .base = Base::Int, .formerName = "iGlobalFrame"},
    {"iFrameRate", HostInput::FrameRate},
    {"iMouse", HostInput::MouseDrag, Base::Float, 4},
    {"iDate", HostInput::Date, Base::Float, 4},
    {"iSampleRate", HostInput::SampleRate},
    {"iChannelTime", HostInput::ChannelTime, Base::Float, 1, 4},
    {"iChannelResolution", HostInput::ChannelResolution, Base::Float, 3, 4},
});

constexpr auto kShadertoyChannels =
    std::to_array<std::string_view>({"iChannel0", "iChannel1", "iChannel2", "iChannel3"});

constexpr std::array kShadertoyMacros{HostMacro{"HW_PERFORMANCE", "1"}};

constexpr HostWrapper kShadertoyWrapper{
    .entry = "mainImage",
    .signature = "void mainImage(out vec4 color, in vec2 pixel)",
    .colorPlace = "mainImage's first parameter",
    .sharedFile = "Common",
    .macros = kShadertoyMacros,
    .prelude = "precision highp float;\nprecision highp int;\nprecision highp sampler3D;\n",
    // WebGL reserves the prefix, so these names cannot clash with the author's.
    .main = R"(out vec4 webgl_fragColor;
void main() {
    vec4 webgl_color;
    mainImage(webgl_color, gl_FragCoord.xy);
    webgl_fragColor = vec4(webgl_color.rgb, 1.0);
}
)",
    .ignoresAlpha = true,
    .aspect = 16.0 / 9,
};

}  // namespace

constexpr ShaderHost kShadertoy{
    .name = "Shadertoy",
    .uniforms = kShadertoyUniforms,
    .channels = kShadertoyChannels,
    .wrapper = &kShadertoyWrapper,
};

}  // namespace fragscope
