// three.js's ShaderMaterial and RawShaderMaterial, which drei's shaderMaterial also makes. The
// facts are those of WebGLProgram.js in the three package, for a renderer and a scene as they start
// out: sRGB output, and no tone mapping, lights, fog or clipping planes.

#include <algorithm>
#include <array>
#include <set>

#include "hosts/clues.h"
#include "hosts/hosts.h"
#include "hosts/supply.h"

namespace fragscope {
namespace {

constexpr auto kThreeUniforms = std::to_array<HostUniform>({
    cameraMatrix("modelMatrix", HostInput::ModelMatrix),
    cameraMatrix("viewMatrix", HostInput::ViewMatrix),
    cameraMatrix("projectionMatrix", HostInput::ProjectionMatrix),
    cameraMatrix("modelViewMatrix", HostInput::ModelViewMatrix),
    cameraMatrix("normalMatrix", HostInput::NormalMatrix, 3),
    {.name = "cameraPosition", .input = HostInput::CameraPosition, .rows = 3, .yields = true},
    // three.js leaves these to the author's script, but nearly all scripts agree.
    {.name = "uTime", .input = HostInput::Time, .yields = true},
    {.name = "uResolution", .input = HostInput::Resolution, .rows = 2, .yields = true},
});

}  // namespace

inline namespace deferred {
namespace {

/// Chunks that were renamed, under the names that older materials include.
constexpr auto kFormerChunks = std::to_array<std::array<std::string_view, 2>>({
    {"encodings_fragment", "colorspace_fragment"},
    {"output_fragment", "opaque_fragment"},
});

std::string fileOfChunk(std::string_view name) {
    for (const auto& [former, present] : kFormerChunks) {
        if (name == former) name = present;
    }
    return "three:" + std::string(name);
}

bool includesChunk(const StageClues& stage) {
    return std::ranges::any_of(stage.libraries(), [](const std::string& name) {
        return name.find_first_of("./") == std::string::npos &&
               (name.find('_') != std::string::npos || name == "common" || name == "packing" ||
                name == "bsdfs");
    });
}

bool needsThree(const StageClues& stage) {
    return includesChunk(stage) || stage.hasPhrase({"#", "include", "."}) ||
           stage.mentions({"unroll_loop_start", "unroll_loop", "pc_fragColor"}) ||
           stage.lacks({"projectionMatrix", "modelViewMatrix", "modelMatrix", "viewMatrix",
                        "normalMatrix", "cameraPosition", "linearToOutputTexel"});
}

/// A RawShaderMaterial declares for itself what the other kind is given.
bool isRawMaterial(const StageClues& vertex) {
    return vertex.declaresGlobally({"position"}) && vertex.declaresGlobally({"projectionMatrix"});
}

Likeness likenessToThree(const HostClues& clues) {
    const StageClues& fragment = clues.fragment;
    const StageClues& vertex = clues.vertex;
    const std::string& version = fragment.version();
    if (clues.runsAsWritten || (!version.empty() && version != "300 es")) return Likeness::None;
    if (includesChunk(fragment) || includesChunk(vertex)) return Likeness::Certain;
    // three.js writes that line itself.
    if (!version.empty()) return needsThree(vertex) ? Likeness::Possible : Likeness::None;
    if (needsThree(fragment) || needsThree(vertex) || isRawMaterial(vertex) ||
        vertex.lacks({"position"})) {
        return Likeness::Certain;
    }
    const bool hasItsNames = fragment.declaresGlobally(
        {"vUv", "vNormal", "vPosition", "vViewPosition", "vWorldPosition", "vWorldNormal"});
    if (hasItsNames && !vertex.exists() && !fragment.mentions({"precision"}))
        return Likeness::Certain;
    // With its own precision and no varyings, it is far more likely to be plain, and at fault.
    return hasItsNames || !fragment.mentions({"precision"}) ? Likeness::Possible : Likeness::None;
}

/// Materials from before three.js took up WebGL2 may use what ES 3.00 has since claimed.
bool needsEs100(const StageClues& stage) {
    return stage.declaresGlobally({"inverse", "transpose", "determinant", "round", "trunc", "tanh",
                                   "sinh", "cosh", "isnan", "isinf", "outerProduct"}) ||
           (stage.declares({"texture"}) && stage.mentions({"texture2D", "textureCube"})) ||
           stage.declares(
               {"sample", "filter", "active", "smooth", "common", "layout", "centroid"}) ||
           stage.mentions({"gl_FragData"});
}

/// Writes one stage's prelude. It leaves out each name that the author declares, which is all that
/// a raw material needs, and forgives one that was written for an older three.js.
class ThreePrelude {
public:
    ThreePrelude(const StageClues& stage, bool es300) : stage_(stage) {
        text = "precision highp float;\nprecision highp int;\n";
        for (const char* shape : {"2D", "Cube"}) text += precisionFor("", shape);
        if (es300) {
            for (const char* shape : {"2DShadow", "CubeShadow", "2DArrayShadow"})
                text += precisionFor("", shape);
            for (const char* shape : {"2D", "Cube", "3D", "2DArray"}) {
                for (const char* kind : {"", "i", "u"}) text += precisionFor(kind, shape);
            }
            define({"texture2D", "textureCube"}, "texture");
            define({"texture2DProj"}, "textureProj");
            define({"texture2DLodEXT", "textureCubeLodEXT"}, "textureLod");
            define({"texture2DProjLodEXT"}, "textureProjLod");
            define({"texture2DGradEXT", "textureCubeGradEXT"}, "textureGrad");
            define({"texture2DProjGradEXT"}, "textureProjGrad");
        }
        define({"HIGH_PRECISION", "HAS_NORMAL"});
        define(
            {"NUM_SUN_LIGHTS", "NUM_DIR_LIGHTS", "NUM_SPOT_LIGHTS", "NUM_SPOT_LIGHT_MAPS",
             "NUM_SPOT_LIGHT_COORDS", "NUM_RECT_AREA_LIGHTS", "NUM_POINT_LIGHTS", "NUM_HEMI_LIGHTS",
             "NUM_SUN_LIGHT_SHADOWS", "NUM_DIR_LIGHT_SHADOWS", "NUM_SPOT_LIGHT_SHADOWS_WITH_MAPS",
             "NUM_SPOT_LIGHT_SHADOWS", "NUM_POINT_LIGHT_SHADOWS", "NUM_LIGHT_PROBE_GRIDS",
             "NUM_CLIPPING_PLANES", "UNION_CLIPPING_PLANES"},
            "0");
        // The loop stays a loop, whose rounds can then be stepped through.
        define({"UNROLLED_LOOP_INDEX"}, "i");
        declare("uniform mat4", {"viewMatrix"});
        declare("uniform vec3", {"cameraPosition"});
        declare("uniform bool", {"isOrthographic"});
    }

    void define(Names names, std::string_view value = "") {
        for (const std::string_view name : names) {
            if (stage_.hasPhrase({"define", name})) continue;
            text.append("#define ").append(name).append(" ").append(value).append("\n");
        }
    }

    void declare(std::string_view kind, Names names) {
        for (const std::string_view name : names) {
            // Some declare these under an `#if` that only their editor takes for true. One that is
            // declared twice after all is the same variable.
            if (!stage_.alwaysDeclares({name}) && !stage_.hasPhrase({"define", name}))
                text.append(kind).append(" ").append(name).append(";\n");
        }
    }

    std::string text;

private:
    static std::string precisionFor(const char* kind, const char* shape) {
        return std::string("precision highp ") + kind + "sampler" + shape + ";\n";
    }

    const StageClues& stage_;
};

/// An attribute that three.js declares only if the mesh or the material has it.
struct OptionalAttribute {
    std::string_view kind;
    std::string_view name;
    std::string_view macro;
};

constexpr auto kOptionalAttributes = std::to_array<OptionalAttribute>({
    {"attribute mat4", "instanceMatrix", "USE_INSTANCING"},
    {"attribute vec3", "instanceColor", "USE_INSTANCING_COLOR"},
    {"attribute vec3", "color", "USE_COLOR"},
    {"attribute vec4", "tangent", "USE_TANGENT"},
    {"attribute vec2", "uv1", "USE_UV1"},
    {"attribute vec2", "uv2", "USE_UV2"},
    {"attribute vec2", "uv3", "USE_UV3"},
    {"attribute vec4", "skinIndex", "USE_SKINNING"},
    {"attribute vec4", "skinWeight", "USE_SKINNING"},
});

std::string threeVertexPrelude(const StageClues& stage, bool es300) {
    ThreePrelude prelude(stage, es300);
    if (es300) {
        prelude.define({"attribute"}, "in");
        prelude.define({"varying"}, "out");
    }
    prelude.declare("uniform mat4", {"modelMatrix", "modelViewMatrix", "projectionMatrix"});
    prelude.declare("uniform mat3", {"normalMatrix"});
    prelude.declare("attribute vec3", {"position", "normal"});
    prelude.declare("attribute vec2", {"uv"});
    const bool hasAlpha = stage.declares({"USE_COLOR_ALPHA"});
    if (hasAlpha) prelude.declare("attribute vec4", {"color"});
    for (const auto& [kind, name, macro] : kOptionalAttributes) {
        // A local variable may take the attribute's name, as in `vec3 color = color * 2.0;`.
        if ((stage.mentions({name}) || stage.declares({macro})) &&
            !stage.declaresGlobally({name}) && !(hasAlpha && name == "color"))
            prelude.declare(kind, {name});
    }
    return std::move(prelude.text);
}

/// GPUComputationRenderer declares this, and a sampler for each variable that the shader reads.
bool isComputation(const HostClues& clues) {
    return !clues.vertex.exists() && clues.fragment.lacks({"resolution"}) &&
           clues.fragment.mentions({"gl_FragCoord"});
}

std::string computationPrelude(const StageClues& stage) {
    std::set<std::string_view> samplers;
    const std::span<const ClueWord> words = stage.words();
    for (std::size_t i = 0; i + 3 < words.size(); ++i) {
        const bool isRead = words[i].text == "texture" || words[i].text == "texture2D" ||
                            words[i].text == "texelFetch";
        if (isRead && words[i + 1].text == "(" && words[i + 3].text == "," &&
            stage.lacks({words[i + 2].text}))
            samplers.insert(words[i + 2].text);
    }
    std::string text = "uniform vec2 resolution;\n";
    for (const std::string_view name : samplers)
        text.append("uniform sampler2D ").append(name).append(";\n");
    return text;
}

std::string threeFragmentPrelude(const StageClues& stage, bool es300) {
    ThreePrelude prelude(stage, es300);
    prelude.define({"OPAQUE"});
    if (es300) {
        prelude.define({"varying"}, "in");
        prelude.define({"gl_FragDepthEXT"}, "gl_FragDepth");
        // With GLSL3 the author declares the output.
        if (!stage.mentionsGlobally({"out"})) {
            prelude.declare("out vec4", {"gl_FragColor"});
            prelude.define({"pc_fragColor"}, "gl_FragColor");
        }
    }
    if (stage.declares({"TONE_MAPPING"}) && !stage.declares({"toneMapping"}) &&
        stage.lacks({"tonemapping_fragment", "toneMapping", "saturate"})) {
        const std::string_view chosen = stage.wordAfter({"define", "TONE_MAPPING"});
        prelude.text +=
            "#include <tonemapping_pars_fragment>\nvec3 toneMapping(vec3 color) { return ";
        prelude.text += chosen.ends_with("ToneMapping") ? chosen : "ACESFilmicToneMapping";
        prelude.text += "(color); }\n";
    }
    if (!stage.declares({"linearToOutputTexel"}) &&
        stage.lacks({"colorspace_fragment", "encodings_fragment", "linearToOutputTexel",
                     "sRGBTransferOETF", "sRGBTransferEOTF", "LinearTransferOETF"})) {
        prelude.text +=
            "#include <colorspace_pars_fragment>\n"
            "vec4 linearToOutputTexel(vec4 color) { return sRGBTransferOETF(color); }\n";
    }
    if (!stage.declaresGlobally({"luminance"}))
        prelude.text +=
            "float luminance(vec3 rgb) { return dot(vec3(0.2126, 0.7152, 0.0722), rgb); }\n";
    return std::move(prelude.text);
}

void supplyAsThree(const HostClues& clues, HostSupply& supply) {
    const StageClues& fragment = clues.fragment;
    const StageClues& vertex = clues.vertex;
    const bool isModern = !fragment.version().empty() || fragment.mentionsGlobally({"in", "out"}) ||
                          vertex.mentionsGlobally({"in", "out"});
    const bool es300 = isModern || !(needsEs100(fragment) || needsEs100(vertex));
    supply.fragment.dialect = supply.vertex.dialect = es300 ? Dialect::Es300 : Dialect::Es100;
    supply.fragment.prelude = threeFragmentPrelude(fragment, es300);
    supply.vertex.prelude = threeVertexPrelude(vertex, es300);
    supply.libraryFile = fileOfChunk;
    supply.unrollsLoops = supply.hasBundler = true;

    supply.annotations["toneMappingExposure"].defaults = {1};
    supply.drawsMeshes = true;
    supply.culling = Culling::Back;
    if (fragment.mentions({"gl_PointCoord"}) || vertex.mentions({"gl_PointSize"}))
        supply.primitive = Primitive::Points;

    supply.summary = isRawMaterial(vertex) ? "the matrices and attributes"
                                           : "the precision, matrices and attributes";
    if (includesChunk(fragment) || includesChunk(vertex))
        supply.summary += ", and its chunks for a scene with no lights";
    if (isComputation(clues)) {
        supply.fragment.prelude += computationPrelude(fragment);
        supply.summary = "the precision, and GPUComputationRenderer's resolution and samplers";
    }
    if (!es300) supply.summary += "; it is GLSL ES 1.00, as under WebGL1";
}

}  // namespace
}  // namespace deferred

constexpr ShaderHost kThree{
    .name = "three.js",
    .key = "three",
    .uniforms = kThreeUniforms,
    .recognise = likenessToThree,
    .supply = supplyAsThree,
};

}  // namespace fragscope
