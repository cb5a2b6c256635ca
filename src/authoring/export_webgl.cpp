#include <algorithm>
#include <array>
#include <bit>
#include <cctype>

#include "authoring/export_parts.h"
#include "program/literal_text.h"

namespace fragscope {
namespace {

/// What three.js puts above both stages of a raw material.
constexpr std::string_view kThreeHeader =
    "#version 300 es\n#define SHADER_TYPE RawShaderMaterial\n#define SHADER_NAME\n";

/// What the names in a host's `main` start with.
constexpr std::string_view kReservedPrefix = "webgl_";

/// The uniforms that three.js sets by itself, and the names that it finds on any object.
constexpr auto kThreeUniforms = std::to_array<std::string_view>(
    {"modelMatrix", "modelViewMatrix", "normalMatrix", "projectionMatrix", "viewMatrix",
     "cameraPosition", "isOrthographic", "logDepthBufFC", "receiveShadow", "toneMappingExposure",
     "dfgLUT", "sunShadowMap", "directionalShadowMap", "spotShadowMap", "pointShadowMap",
     "constructor", "toString", "valueOf"});

/// three.js puts its own counts, such as `NUM_POINT_LIGHTS`, even into the middle of a longer word.
bool isReplacedByThree(std::string_view word) {
    const auto has = [&](std::string_view part) { return word.find(part) != word.npos; };
    return word == "SHADER_TYPE" || word == "SHADER_NAME" || has("_CLIPPING_PLANES") ||
           (has("NUM_") && has("_LIGHT"));
}

void vacateThreeNames(StageText& stage, ShaderWords& words) {
    for (const Uniform& uniform : words.shader.uniforms) {
        const std::string& name = uniform.variable->name;
        if (std::ranges::count(kThreeUniforms, name) > 0)
            stage.rename(name, words.fresh("my_" + name));
    }
    for (const std::string& word : stage.words()) {
        if (!isReplacedByThree(word)) continue;
        std::string lower = word;
        for (char& letter : lower) letter = static_cast<char>(std::tolower(letter));
        stage.renameWithMembers(word, words.fresh(lower));
    }
}

/// three.js acts on these even in a comment, but not with a space after the `#`.
std::string withoutThreeDirectives(std::string text) {
    for (const char* directive : {"#include", "#pragma unroll_loop"}) {
        for (std::size_t at = 0; (at = text.find(directive, at)) != std::string::npos;) {
            text.insert(at + 1, " ");
        }
    }
    return text;
}

/// Blending would let one triangle show through another, where Fragscope shows only the winner.
bool coversBackground(const Shader& shader) { return needsRealDraw(shader) && !shader.pass; }

std::string overBackground(const Shader& shader, const std::string& color) {
    const auto background = std::bit_cast<std::array<Word, 3>>(shader.background);
    return "  " + color + " = clamp(" + color + ", 0.0, 1.0);\n  " + color + " = vec4(mix(" +
           formatExact(Type::of(Base::Float, 3), background) + ", " + color + ".rgb, " + color +
           ".a), 1.0);\n";
}

/// WebGL2 wants a global's initialiser to be constant, so the others run at the start of `main`.
/// It also leaves undefined the channels that the output lacks. `setUp` runs before both.
std::string completedStage(StageText& stage, ShaderWords& words, std::string setUp = "") {
    const Variable* color = stage.program().color;
    const bool covers = stage.program().stage == Stage::Fragment && coversBackground(words.shader);
    const bool partial =
        covers || (color && (color->type.rows != 4 || color->type.base != Base::Float));
    setUp += stage.takeInitializers(false);
    if (setUp.empty() && !partial) return stage.text();
    stage.rename("main", words.fresh("shade"));
    std::string main = "void main() {\n" + setUp + "  $shade();\n";
    if (partial) {
        stage.dropQualifiers(std::to_array<std::string_view>({"out", "invariant"}));
        main = "out highp vec4 $finalColor;\n" + main + "  $finalColor = " + colorOf(stage) + ";\n";
        if (covers) main += overBackground(words.shader, "$finalColor");
    }
    return stage.textAbove(words.freshen(main + "}\n"));
}

/// The host's own `main`, with names that WebGL allows, which runs `setUp` and then calls `entry`.
std::string hostMain(const HostWrapper& wrapper, const std::string& setUp,
                     const std::string& entry) {
    std::string text(wrapper.main);
    const auto replace = [&](std::string_view old, const std::string& with) {
        for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size())
            text.replace(at, old.size(), with);
    };
    replace(kReservedPrefix, "$");
    replace("vec4 $color;", "vec4 $color = vec4(0.0);");
    replace(wrapper.entry, entry);
    replace("void main() {\n", "void main() {\n" + setUp);
    return text;
}

std::string wrappedShadertoyCode(StageText& stage, ShaderWords& words) {
    const HostWrapper& wrapper = *stage.program().host->wrapper;
    std::string text = "precision highp float;\nprecision highp sampler3D;\n";
    for (const auto& [name, value] : wrapper.macros) {
        if (stage.mentions(name) && std::ranges::count(stage.macros(), name) == 0) {
            text += std::string("#define ") + name + " " + value + "\n";
        }
    }
    for (const Uniform& uniform : words.shader.uniforms) {
        const bool given = words.files.roleOf(uniform.variable->span) == FileRole::Hidden;
        if (uniform.host == HostInput::CubeFace) {
            // The host's `main` declares it.
            stage.rename(uniform.name, words.fresh(uniform.name.substr(kReservedPrefix.size())));
        } else if (given && (uniform.used || stage.mentions(uniform.name))) {
            text += "uniform highp " + uniform.type.name() + " " + uniform.name + ";\n";
        }
    }
    const std::string setUp = stage.takeInitializers(false);
    const CallableEntry entry = callableEntry(stage, words);
    return text + entry.prototype + "\n" +
           stage.textAbove(words.freshen(hostMain(wrapper, setUp, entry.function)));
}

std::string fillingVertexStage(const StageText& fragment, ShaderWords& words) {
    std::string outputs;
    std::string stores;
    for (const Variable& input : fragment.program().variables) {
        if (!isVarying(input)) continue;
        const std::string name = fragment.nameNow(input.name);
        outputs += (input.flat ? "flat out " : "out ") + input.type.name() + " " + name + ";\n";
        stores += "  " + name + " = " + defaultInput(input, words.fresh("corner")) + ";\n";
    }
    return outputs + words.freshen(
                         "void main() {\n"
                         "  vec4 $corner = vec4(gl_VertexID & 1, gl_VertexID >> 1, 0.0, 1.0);\n" +
                         stores + "  gl_Position = vec4(2.0 * $corner.xy - 1.0, 0.0, 1.0);\n}\n");
}

}  // namespace

Export writeForWebGl(const Shader& shader, const Inputs& inputs) {
    ShaderWords words(shader);
    StageText fragment(words, *shader.fragment, 0);
    std::optional<StageText> vertex;
    if (shader.vertex) {
        vertex.emplace(words, *shader.vertex, shader.vertexFile);
        vacateThreeNames(*vertex, words);
        vertex->rewriteChoices();
    }
    vacateThreeNames(fragment, words);
    fragment.rewriteChoices();
    const Primitive primitive = inputs.mesh->primitive;
    // three.js draws back faces by calling them the front.
    if (shader.draw.culling == Culling::Front && primitive == Primitive::Triangles)
        fragment.rename("gl_FrontFacing", "false");
    const bool lacksSize =
        vertex && primitive == Primitive::Points && !vertex->mentions("gl_PointSize");

    Export code{.header = std::string(kThreeHeader)};
    code.vertex = withoutThreeDirectives(
        vertex ? completedStage(*vertex, words, lacksSize ? "  gl_PointSize = 1.0;\n" : "")
               : fillingVertexStage(fragment, words));
    // Integers are mediump by default in this stage alone.
    code.fragment =
        "precision highp int;\n" +
        withoutThreeDirectives(shader.fragment->host ? wrappedShadertoyCode(fragment, words)
                                                     : completedStage(fragment, words));
    for (const Uniform& uniform : shader.uniforms) {
        if (!uniform.used || uniform.host == HostInput::DepthRange ||
            uniform.variable == shader.camera.get())
            continue;
        const bool inFragment = !vertex || fragment.mentions(uniform.variable->name);
        code.bindings.push_back(
            {(inFragment ? fragment : *vertex).nameNow(uniform.name), &uniform});
    }
    for (const Uniform& input : shader.stageInputs) {
        if (input.used && !input.attribute.empty())
            code.attributes.push_back({vertex->nameNow(input.name), &input});
    }
    return code;
}

}  // namespace fragscope
