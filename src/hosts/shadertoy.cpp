// What Shadertoy puts around the code of each kind of tab.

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

constexpr HostWrapper kBufferWrapper = [] {
    HostWrapper wrapper = kShadertoyWrapper;
    wrapper.main = R"(out vec4 webgl_fragColor;
void main() {
    vec4 webgl_color;
    mainImage(webgl_color, gl_FragCoord.xy);
    webgl_fragColor = webgl_color;
}
)";
    wrapper.ignoresAlpha = false;
    return wrapper;
}();

// The directions are those of table 3.21 of OpenGL ES 3.0, solved for the direction.
constexpr HostWrapper kCubeWrapper = [] {
    HostWrapper wrapper = kBufferWrapper;
    wrapper.entry = "mainCubemap";
    wrapper.signature =
        "void mainCubemap(out vec4 color, in vec2 pixel, in vec3 origin, in vec3 direction)";
    wrapper.colorPlace = "mainCubemap's first parameter";
    wrapper.main = R"(uniform int webgl_face;
out vec4 webgl_fragColor;
void main() {
    vec4 webgl_color;
    vec2 webgl_at = 2.0 * gl_FragCoord.xy / iResolution.xy - 1.0;
    float webgl_side = webgl_face % 2 == 0 ? 1.0 : -1.0;
    vec3 webgl_way = webgl_face < 2 ? vec3(webgl_side, -webgl_at.y, -webgl_side * webgl_at.x)
        : webgl_face < 4 ? vec3(webgl_at.x, webgl_side, webgl_side * webgl_at.y)
        : vec3(webgl_side * webgl_at.x, -webgl_at.y, webgl_side);
    mainCubemap(webgl_color, gl_FragCoord.xy, vec3(0.0), normalize(webgl_way));
    webgl_fragColor = webgl_color;
}
)";
    return wrapper;
}();

constexpr ShaderHost shadertoyWith(const HostWrapper& wrapper,
                                   const ShaderHost* forBuffer = nullptr,
                                   const ShaderHost* forCube = nullptr) {
    return {.name = "Shadertoy",
            .key = "shadertoy",
            .uniforms = kShadertoyUniforms,
            .channels = kShadertoyChannels,
            .wrapper = &wrapper,
            .forBuffer = forBuffer,
            .forCube = forCube};
}

constexpr ShaderHost kShadertoyBuffer = shadertoyWith(kBufferWrapper);
constexpr ShaderHost kShadertoyCube = shadertoyWith(kCubeWrapper);

}  // namespace

constexpr ShaderHost kShadertoy =
    shadertoyWith(kShadertoyWrapper, &kShadertoyBuffer, &kShadertoyCube);

}  // namespace fragscope
