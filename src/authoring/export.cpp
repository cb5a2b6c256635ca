// What the exports share: the strict check, and further tries for code that fails it.

#include "authoring/export.h"

#include <algorithm>

#include "authoring/expanded_macros.h"
#include "authoring/export_parts.h"
#include "authoring/plain_shader.h"
#include "draw/stage_inputs.h"
#include "languages/check.h"
#include "program/pass.h"

namespace fragscope {
namespace {

constexpr std::size_t kLongestQuote = 80;

using ExportWriter = Export (*)(const Shader&, const Inputs&);

/// Text is rewritten only where it is written out, so a macro may have been in the way.
std::optional<Export> exportExpanded(const Shader& shader, const Inputs& inputs,
                                     ExportWriter write) {
    if (needsRealDraw(shader)) return std::nullopt;
    const std::shared_ptr<const Shader> expanded = check(withMacrosExpanded(shader)).shader;
    if (!expanded || expanded->uniforms.size() != shader.uniforms.size()) return std::nullopt;
    Export code = write(*expanded, inputs);
    if (!code.refusal.empty() || !strictRefusal(code).empty()) return std::nullopt;
    for (Export::Binding& binding : code.bindings) {
        binding.uniform = &shader.uniforms[binding.uniform - expanded->uniforms.data()];
    }
    return code;
}

Export exportPlainCopy(const Shader& shader, const Inputs& inputs, ExportWriter write) {
    const PlainShader plain = plainCopyOf(shader, inputs);
    if (!plain.shader) return {plain.refusal};
    Export code = write(*plain.shader, inputs);
    if (code.refusal.empty()) code.refusal = strictRefusal(code);
    if (!code.refusal.empty()) return {code.refusal};
    for (std::vector<Export::Binding>* list : {&code.bindings, &code.attributes}) {
        for (Export::Binding& binding : *list)
            binding.uniform = plain.originals.at(binding.uniform);
    }
    code.copy = plain.shader;
    return code;
}

Export checkedExport(const Shader& shader, const Inputs& inputs, ExportWriter write) {
    for (const Uniform& input : shader.stageInputs) {
        if (shader.vertex && input.used && input.attribute.empty() &&
            standsIn(shader, inputs, *input.variable)) {
            return {"the vertex stage does not feed `" + input.name + "`, so set it to some value"};
        }
    }
    if (needsPlainCopy(shader, inputs)) return exportPlainCopy(shader, inputs, write);
    Export code = write(shader, inputs);
    if (!code.refusal.empty()) return {code.refusal};
    const std::string refusal = strictRefusal(code);
    if (refusal.empty()) return code;
    if (std::optional<Export> expanded = exportExpanded(shader, inputs, write)) return *expanded;
    // Shadertoy's code keeps its entry point, which a plain copy would not.
    return shader.fragment->host ? Export{refusal} : exportPlainCopy(shader, inputs, write);
}

}  // namespace

std::string strictRefusal(const Export& code) {
    Sources sources{.main = "f", .files = {{"f", code.header + code.fragment}}, .skipsHosts = true};
    if (!code.vertex.empty()) {
        sources.vertex = "v";
        sources.files["v"] = code.header + code.vertex;
    }
    return refusalOf(check(sources), true);
}

std::string refusalOf(const Checked& checked, bool strict) {
    for (const Diagnostic& diagnostic : checked.diagnostics) {
        if (diagnostic.severity != Severity::Error && !(strict && diagnostic.refusedByWebGl))
            continue;
        const SourceFile& file = checked.files[diagnostic.span.file];
        std::string line(file.lineText(file.lineOf(diagnostic.span.begin)));
        line = printable(line.erase(0, line.find_first_not_of(" \t")).substr(0, kLongestQuote));
        std::erase(line, '`');
        return (diagnostic.refusedByWebGl ? "" : "once rewritten, it does not compile: ") +
               diagnostic.message + ", in `" + line + "`";
    }
    return "";
}

Export exportForShadertoy(const Shader& shader, const Inputs& inputs) {
    if (shader.draw.bareVertices > 0 && needsRealDraw(shader))
        return {
            "Shadertoy cannot draw this vertex stage's triangles; take it out, or try three.js"};
    if (needsRealDraw(shader))
        return {"Shadertoy draws no meshes, and has no culling or depth test; try three.js"};
    return checkedExport(shader, inputs, writeForShadertoy);
}

Export exportForWebGl(const Shader& shader, const Inputs& inputs) {
    return checkedExport(shader, inputs, writeForWebGl);
}

Inputs ExportedPass::inputs() const {
    Inputs inputs{.uniforms = feed.uniformWords};
    if (!feed.mesh) return inputs;
    Mesh mesh{.primitive = static_cast<Primitive>(feed.mesh->corners - 1)};
    for (const FedAttribute& attribute : feed.mesh->attributes)
        mesh.attributes.push_back({attribute.name});
    inputs.mesh = std::make_shared<Mesh>(std::move(mesh));
    return inputs;
}

const SamplerFeed* ExportedPass::samplerNamed(const std::string& name) const {
    const auto found = std::ranges::find(feed.samplers, name, &SamplerFeed::name);
    return found == feed.samplers.end() ? nullptr : &*found;
}

std::string refusalInPass(const Export& code, const ExportedPass& pass,
                          std::span<const ExportedPass> passes) {
    return (passes.size() > 1 ? "in " + pass.feed.name + ", " : "") + code.refusal;
}

std::string refusalOfBuffers(const ExportedPass& pass) {
    for (const SamplerFeed& sampler : pass.feed.samplers) {
        if (sampler.live && sampler.options.find(kFlipNames[0]) != std::string::npos)
            return "`" + sampler.name + "` reads " + sampler.image +
                   " from the top, and WebGL has its rows from the bottom";
    }
    return "";
}

void addSizeCaution(const Shader& image, std::vector<std::string>& cautions) {
    if (!image.fixedSize) return;
    const auto [width, height] = *image.fixedSize;
    cautions.push_back("It is made for " + std::to_string(width) + " × " + std::to_string(height) +
                       " pixels, and there it fills the canvas.");
}

std::string defaultInput(const Variable& input, const std::string& uv) {
    return input.type.name() + "(" + uv + ")";
}

std::string colorOf(const StageText& fragment) {
    const Variable* color = fragment.program().color;
    if (!color) return "vec4(0.0)";
    constexpr std::array kFill{", 0.0, 0.0, 1.0", ", 0.0, 1.0", ", 1.0", ""};
    return "vec4(" + fragment.nameNow(color->name) + (color->type.isArray() ? "[0]" : "") +
           kFill[color->type.rows - 1] + ")";
}

TabEntry tabEntryOf(const Shader& shader) {
    TabEntry entry{"mainImage", "out vec4, in vec2", "out vec4 $shown, in vec2 $fragCoord",
                   "$shown, $fragCoord"};
    if (shader.pass != kCubePass) return entry;
    return {"mainCubemap", entry.types + ", in vec3, in vec3",
            entry.parameters + ", in vec3 $rayOrigin, in vec3 $rayDirection",
            entry.arguments + ", $rayOrigin, $rayDirection"};
}

bool hasPlainEntry(const Program& program) {
    const Function* function = hostEntryOf(program);
    const auto isPlainInput = [](const Variable* parameter) { return !parameter->isConst; };
    return function && function->result.base == Base::Void &&
           function->parameters[0]->direction == Direction::Out &&
           std::ranges::all_of(function->parameters, isPlainInput);
}

CallableEntry callableEntry(StageText& fragment, ShaderWords& words) {
    const TabEntry entry = tabEntryOf(words.shader);
    const std::string name = fragment.nameNow(entry.name);
    if (hasPlainEntry(fragment.program()))
        return {name, "void " + name + "(" + entry.types + ");\n"};
    if (hostEntryOf(fragment.program())) return {name, ""};
    fragment.append(words.freshen("void $golfed(" + entry.parameters + ") {\n  " + name + "(" +
                                  entry.arguments + ");\n}\n\n"));
    return {words.fresh("golfed"), ""};
}

}  // namespace fragscope
