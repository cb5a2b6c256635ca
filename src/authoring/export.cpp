// What the exports share: the strict check, and a second try for code that macros obscure.

#include "authoring/export.h"

#include "authoring/expanded_macros.h"
#include "authoring/export_parts.h"
#include "glsl/check.h"

namespace fragscope {
namespace {

constexpr std::size_t kLongestQuote = 80;

/// Empty if WebGL2 takes the code as it is.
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

Export exportForShadertoy(const Shader& shader, const Inputs& inputs) {
    return checkedExport(shader,
                         [&](const Shader& each) { return writeForShadertoy(each, inputs); });
}

Export exportForWebGl(const Shader& shader) { return checkedExport(shader, writeForWebGl); }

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

bool hasPlainMainImage(const Program& program) {
    const Function* function = hostEntryOf(program);
    return function && function->result.base == Base::Void && function->parameters.size() == 2 &&
           function->parameters[0]->direction == Direction::Out &&
           !function->parameters[1]->isConst;
}

MainImage callableMainImage(StageText& fragment, ShaderWords& words) {
    const std::string name = fragment.nameNow("mainImage");
    if (hasPlainMainImage(fragment.program()))
        return {name, "void " + name + "(out vec4, in vec2);\n"};
    if (hostEntryOf(fragment.program())) return {name, ""};
    fragment.append(words.freshen("void $golfed(out vec4 $color, in vec2 $pixel) {\n  " + name +
                                  "($color, $pixel);\n}\n\n"));
    return {words.fresh("golfed"), ""};
}

}  // namespace fragscope
