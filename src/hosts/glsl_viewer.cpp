// glslViewer, by Patricio Gonzalez Vivo. It draws on a rectangle that fills the window, or on a
// model, and says which through macros. Its buffers are in program/pass.h, and the names that it
// shares with glslCanvas in glsl_canvas.cpp.

#include <algorithm>
#include <array>

#include "hosts/clues.h"
#include "hosts/fitted_vertex.h"
#include "hosts/hosts.h"
#include "hosts/supply.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr auto kViewerUniforms = std::to_array<HostUniform>({
    cameraMatrix("u_modelMatrix", HostInput::ModelMatrix),
    cameraMatrix("u_viewMatrix", HostInput::ViewMatrix),
    cameraMatrix("u_projectionMatrix", HostInput::ProjectionMatrix),
    cameraMatrix("u_modelViewProjectionMatrix", HostInput::ModelViewProjectionMatrix),
    cameraMatrix("u_normalMatrix", HostInput::NormalMatrix, 3),
    cameraMatrix("u_inverseViewMatrix", HostInput::InverseViewMatrix),
    cameraMatrix("u_inverseProjectionMatrix", HostInput::InverseProjectionMatrix),
    yielding("u_camera", HostInput::CameraPosition, 3),
});

/// glslViewer runs the text again for each of these, and Fragscope does not.
constexpr auto kViewerBlocks =
    std::to_array<std::string_view>({"POSTPROCESSING", "BACKGROUND", "SCENE_BUFFER_0", "PYRAMID_0",
                                     "CONVOLUTION_PYRAMID_0", "FLOOD_0"});

/// Its varyings are the attributes as they are, in the model's own space.
constexpr auto kViewerVaryings = std::to_array<std::array<std::string_view, 2>>({
    {"vec4", "position"},
    {"vec3", "normal"},
    {"vec2", "texcoord"},
    {"vec4", "color"},
    {"vec4", "tangent"},
});

// These look at a stage's own file alone, since a library has code for every case.
bool namesAny(const StageClues& stage, Names names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return stage.count(name) > 0; });
}

bool testsMacro(const StageClues& stage, std::string_view name) {
    return (stage.hasPhrase({"ifdef", name}) || stage.hasPhrase({"defined", "(", name})) &&
           stage.count(name) > 0 && !stage.declares({name});
}

bool hasViewerMarks(const StageClues& stage) {
    return namesAny(stage, {"GLSLVIEWER", "MODEL_VERTEX_NORMAL", "MODEL_VERTEX_TEXCOORD",
                            "MODEL_VERTEX_COLOR"});
}

Likeness likenessToViewer(const HostClues& clues) {
    const StageClues& fragment = clues.fragment;
    if (hasViewerMarks(fragment) || hasViewerMarks(clues.vertex)) return Likeness::Certain;
    if (namesAny(clues.vertex, {"u_modelViewProjectionMatrix"}) &&
        namesAny(clues.vertex, {"a_position"})) {
        return Likeness::Certain;
    }
    if (!fragment.declaresGlobally({"u_resolution", "u_time"})) return Likeness::None;
    if (testsMacro(fragment, "POSTPROCESSING") || fragment.hasPhrase({"vec3", "u_camera"}) ||
        (!clues.vertex.exists() && fragment.hasPhrase({"vec4", "v_position"}))) {
        return Likeness::Certain;
    }
    // It is a desktop program, so its drivers take more than glslCanvas does.
    return fragment.version().empty() && fragment.mentions({"GL_ES"}) &&
                   fragment.declaresGlobally({"v_texcoord", "u_buffer0", "u_doubleBuffer0"})
               ? Likeness::Possible
               : Likeness::None;
}

std::string viewerModelStage(const StageClues& fragment) {
    std::string declarations = "uniform mat4 u_modelViewProjectionMatrix;\n";
    std::string body;
    for (const auto& [type, name] : kViewerVaryings) {
        const std::string varying = "v_" + std::string(name);
        const std::string attribute = "a_" + std::string(name);
        if (name != "position" && !fragment.declaresGlobally({varying})) continue;
        declarations.append("attribute ").append(type).append(" " + attribute + ";\n");
        declarations.append("varying ").append(type).append(" " + varying + ";\n");
        body.append("    " + varying).append(" = " + attribute + ";\n");
    }
    return "// As glslViewer's own, for a model.\n" + declarations + "\nvoid main() {\n" + body +
           "    gl_Position = u_modelViewProjectionMatrix * a_position;\n}\n";
}

void nameViewerBlocks(const StageClues& fragment, HostSupply& supply) {
    std::string names;
    ClueWord first;
    for (const std::string_view block : kViewerBlocks) {
        if (!testsMacro(fragment, block)) continue;
        if (names.empty()) first = fragment.firstOwn(block);
        names.append(names.empty() ? "" : ", ").append(block);
    }
    if (names.empty()) return;
    supply.remarks.push_back({Severity::Warning, first,
                              "glslViewer would also run this file for " + names +
                                  "; Fragscope does not, so the picture lacks that"});
}

void supplyAsViewer(const HostClues& clues, HostSupply& supply) {
    const StageClues& fragment = clues.fragment;
    const bool hasModel = clues.asksForMesh || clues.vertex.exists() ||
                          namesAny(fragment, {"MODEL_VERTEX_NORMAL", "v_normal"});
    std::string macros = "#define GLSLVIEWER 352\n#define MODEL_VERTEX_TEXCOORD v_texcoord\n";
    if (hasModel) {
        macros +=
            "#define MODEL_VERTEX_POSITION v_position\n#define MODEL_VERTEX_NORMAL v_normal\n";
    }
    supply.fragment.prelude = supply.vertex.prelude = macros;
    supply.fragment.rules.liberties = supply.vertex.rules.liberties = kUnversionedDesktop.liberties;
    supply.amendsWhatRuns = true;
    if (hasModel) {
        supply.vertexStage = viewerModelStage(fragment);
        if (!clues.vertex.exists() || namesAny(clues.vertex, {"a_normal"})) supply.mesh = "sphere";
    } else if (fragment.declaresGlobally({"v_texcoord", "v_position"})) {
        supply.vertexStage = quadVertexStage("out vec2 v_texcoord;\nout vec4 v_position;\n",
                                             "    v_texcoord = corner;\n"
                                             "    v_position = gl_Position;\n");
    }
    supplyNumberedImages(supply);
    nameViewerBlocks(fragment, supply);

    supply.summary = hasModel ? "its macros, matrices and varyings for a model"
                              : "its macros and varyings for a flat picture";
    if (!hasModel) supplyStandIns(clues, {{"u_camera", {0, 0, kCameraDistance}}}, supply);
    supply.annotations["u_cameraNearClip"].defaults = {kCameraNear};
    supply.annotations["u_cameraFarClip"].defaults = {kCameraFar};
    supplyStandIns(clues,
                   {{"u_light", {2, 4, 4}},
                    {"u_lightColor", {1, 1, 1}},
                    {"u_lightIntensity", {1}},
                    {"u_cameraDistance", {kCameraDistance}},
                    {"u_cameraExposure", {1.0 / 38400}},
                    {"u_iblLuminance", {30000.0 / 38400}},
                    {"u_pixelDensity", {1}},
                    {"u_view2d", {1, 0, 0, 0, 1, 0, 0, 0, 1}}},
                   supply);
}

}  // namespace
}  // namespace deferred

constexpr ShaderHost kGlslViewer{
    .name = "glslViewer",
    .key = "glslviewer",
    .uniforms = kViewerUniforms,
    .recognise = likenessToViewer,
    .supply = supplyAsViewer,
};

}  // namespace fragscope
