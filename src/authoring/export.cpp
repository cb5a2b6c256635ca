// What the exports share: the strict check, and a second try for code that macros obscure.

#include "authoring/export.h"

#include <algorithm>

#include "authoring/expanded_macros.h"
#include "authoring/export_parts.h"
#include "glsl/check.h"
#include "program/pass.h"

namespace fragscope {
namespace {

constexpr std::size_t kLongestQuote = 80;

template <typename Write>
Export checkedExport(const Shader& shader, Write write) {
    Export code = write(shader);
    if (!code.refusal.empty()) return {code.refusal};
    const std::string refusal = strictRefusal(code);
    if (refusal.empty()) return code;

    // Text is rewritten only where it is written out, so a macro may have been in the way.
    const std::shared_ptr<const Shader> expanded = check(withMacrosExpanded(shader)).shader;
    if (!expanded || expanded->uniforms.size() != shader.uniforms.size()) return {refusal};
    code = write(*expanded);
    if (!code.refusal.empty() || !strictRefusal(code).empty()) return {refusal};
    for (Export::Binding& binding : code.bindings) {
        binding.uniform = &shader.uniforms[binding.uniform - expanded->uniforms.data()];
    }
    return code;
}

}  // namespace

std::string strictRefusal(const Export& code) {
    Sources sources{"f", {{"f", code.header + code.fragment}}};
    if (!code.vertex.empty()) {
        sources.files["f"] += "#pragma fragscope vertex \"v\"\n";
        sources.files["v"] = code.header + code.vertex;
    }
    const Checked checked = check(sources);
    for (const Diagnostic& diagnostic : checked.diagnostics) {
        if (diagnostic.severity != Severity::Error && !diagnostic.refusedByWebGl) continue;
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
    return checkedExport(shader,
                         [&](const Shader& each) { return writeForShadertoy(each, inputs); });
}

Export exportForWebGl(const Shader& shader) { return checkedExport(shader, writeForWebGl); }

const SamplerFeed* ExportedPass::samplerNamed(const std::string& name) const {
    const auto found = std::ranges::find(feed.samplers, name, &SamplerFeed::name);
    return found == feed.samplers.end() ? nullptr : &*found;
}

std::string refusalInPass(const Export& code, const ExportedPass& pass,
                          std::span<const ExportedPass> passes) {
    return (passes.size() > 1 ? "in " + pass.feed.name + ", " : "") + code.refusal;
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
