#include <algorithm>

#include "authoring/export.h"
#include "authoring/stage_text.h"

namespace fragscope {
namespace {

/// WebGL2 wants a global's initialiser to be constant, so the others run at the start of `main`.
std::string withInitializersInMain(StageText& stage, ShaderWords& words) {
    const std::string setUp = stage.takeInitializers(false);
    if (setUp.empty()) return stage.text();
    stage.rename("main", words.fresh("shade"));
    return stage.text() + "void main() {\n" + setUp + words.freshen("  $shade();\n}\n");
}

std::string wrappedShadertoyCode(StageText& stage, ShaderWords& words) {
    std::string text = "precision highp float;\nprecision highp int;\n";
    const std::string toyMacro = "HW_PERFORMANCE";
    if (stage.mentions(toyMacro) && std::ranges::count(stage.macros(), toyMacro) == 0) {
        text += "#define " + toyMacro + " 1\n";
    }
    for (const Uniform& uniform : words.shader.uniforms) {
        const bool given = words.files.roleOf(uniform.variable->span) == FileRole::Hidden;
        if (given && stage.mentions(uniform.name)) {
            text += "uniform highp " + uniform.type.name() + " " + uniform.name + ";\n";
        }
    }
    const std::string setUp = stage.takeInitializers(false);
    text += words.freshen("out vec4 $finalColor;\n\n") + stage.text() + "void main() {\n" + setUp;
    return text + words.freshen(
                      "  vec4 $color = vec4(0.0);\n"
                      "  mainImage($color, gl_FragCoord.xy);\n"
                      "  $finalColor = vec4($color.rgb, 1.0);\n}\n");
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

std::string defaultInput(const Variable& input, const std::string& uv) {
    return input.type.name() + "(" + uv + ")";
}

void refuseUnlessSound(const Sources& sources, Export& code) {
    for (const Diagnostic& diagnostic : check(sources).diagnostics) {
        if (diagnostic.severity != Severity::Error) continue;
        code = {};
        code.refusal = "once rewritten, it does not compile: " + diagnostic.message;
        return;
    }
}

Export exportForWebGl(const Shader& shader) {
    ShaderWords words(shader);
    StageText fragment(words, *shader.fragment, 0);
    std::optional<StageText> vertex;
    if (shader.vertex && fragment.vertexFile()) {
        vertex.emplace(words, *shader.vertex, *fragment.vertexFile());
    }

    Export code;
    code.vertex =
        vertex ? withInitializersInMain(*vertex, words) : fillingVertexStage(fragment, words);
    code.fragment = shader.fragment->dialect == Dialect::Shadertoy
                        ? wrappedShadertoyCode(fragment, words)
                        : withInitializersInMain(fragment, words);
    for (const Uniform& uniform : shader.uniforms) {
        if (!uniform.used || uniform.host == HostInput::DepthRange) continue;
        const bool inFragment = !vertex || fragment.mentions(uniform.variable->name);
        code.bindings.push_back(
            {(inFragment ? fragment : *vertex).nameNow(uniform.name), &uniform});
    }

    Sources sources{"f", {}};
    sources.files["f"] = "#version 300 es\n#pragma fragscope vertex \"v\"\n" + code.fragment;
    sources.files["v"] = "#version 300 es\n" + code.vertex;
    refuseUnlessSound(sources, code);
    return code;
}

}  // namespace fragscope
