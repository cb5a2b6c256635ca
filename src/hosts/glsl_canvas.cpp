// glslCanvas, which The Book of Shaders uses, with the two more that glslViewer has, and some of
// the same names without their `u_`.

#include <array>

#include "hosts/fitted_vertex.h"
#include "hosts/hosts.h"
#include "hosts/supply.h"

namespace fragscope {
namespace {

constexpr auto kCanvasUniforms = std::to_array<HostUniform>({
    {"u_resolution", HostInput::Resolution, Base::Float, 2},
    {"u_time", HostInput::Time},
    {"u_mouse", HostInput::Mouse, Base::Float, 2},
    {.name = "u_frame", .input = HostInput::Frame, .base = Base::Int, .yields = true},
    {.name = "u_delta", .input = HostInput::TimeDelta, .yields = true},
    yielding("u_date", HostInput::Date, 4),
    {"resolution", HostInput::Resolution, Base::Float, 2},
    {"time", HostInput::Time},
    {"mouse", HostInput::Mouse, Base::Float, 2},
});

}  // namespace

inline namespace deferred {
namespace {

/// Most of its shaders are plain GLSL, and need no more than those uniforms.
Likeness likenessToCanvas(const HostClues& clues) {
    const StageClues& fragment = clues.fragment;
    const bool hasItsStage =
        clues.vertex.exists() ? clues.vertex.hasPhrase({"vec2", "a_position"}) : !clues.asksForMesh;
    const bool hasItsNames = fragment.hasPhrase({"vec2", "v_texcoord"}) &&
                             fragment.declaresGlobally({"u_resolution", "u_time", "u_tex0"});
    return fragment.version().empty() &&
                   ((hasItsStage && hasItsNames) || fragment.count("PLATFORM_WEBGL") > 0)
               ? Likeness::Certain
               : Likeness::None;
}

void supplyAsCanvas(const HostClues& clues, HostSupply& supply) {
    supply.amendsWhatRuns = true;
    if (!clues.fragment.declares({"PLATFORM_WEBGL"}))
        supply.fragment.prelude = "#define PLATFORM_WEBGL\n";
    if (!clues.asksForMesh && clues.fragment.declaresGlobally({"v_texcoord"}))
        supply.vertexStage =
            quadVertexStage("out vec2 v_texcoord;\n", "    v_texcoord = corner;\n");
    supplyNumberedImages(supply);
    supply.summary = "its uniforms, PLATFORM_WEBGL and v_texcoord";
}

}  // namespace

void supplyNumberedImages(HostSupply& supply) {
    int number = 0;
    for (const char* image : {"street", "stones", "wood", "rust"}) {
        supply.annotations["u_tex" + std::to_string(number++)] =
            standInImage(image, "the image that it would be given", {});
    }
}

}  // namespace deferred

constexpr ShaderHost kGlslCanvas{
    .name = "glslCanvas",
    .key = "glslcanvas",
    .uniforms = kCanvasUniforms,
    .sizeEnding = "Resolution",  // `u_tex0Resolution` is the size of `u_tex0`.
    .recognise = likenessToCanvas,
    .supply = supplyAsCanvas,
};

}  // namespace fragscope
