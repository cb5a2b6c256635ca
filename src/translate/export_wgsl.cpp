#include "translate/export_wgsl.h"

#include <algorithm>
#include <ranges>

#include "authoring/expanded_macros.h"
#include "authoring/export_parts.h"
#include "draw/builtin_images.h"
#include "languages/check.h"
#include "program/pass.h"
#include "program/words.h"
#include "translate/module_text.h"
#include "wgsl/check.h"

namespace fragscope::wgsl {
namespace {

/// Of one stage, on any device.
constexpr std::size_t kMostUniformBuffers = 12;

/// The export is meant to lie beside the shader.
std::string pathBeside(const Shader& shader, std::string name) {
    if (isBuiltinImage(name) || isLiveImage(name) || name.empty()) return name;
    std::string_view folders = shader.files[shader.fragmentFile].name();
    for (std::size_t slash = 0; (slash = folders.find('/')) != folders.npos &&
                                name.starts_with(folders.substr(0, slash + 1));) {
        name.erase(0, slash + 1);
        folders.remove_prefix(slash + 1);
    }
    for (auto up = std::ranges::count(folders, '/'); up > 0 && name[0] != '/'; --up)
        name.insert(0, "../");
    return name;
}

std::string padded(std::string text, std::size_t width) {
    text.resize(std::max(text.size(), width), ' ');
    return text + "  ";
}

std::string noteOfBindings(std::vector<ModulePlan::Binding> bindings) {
    if (bindings.empty()) return "// It has no bindings.\n";
    std::ranges::sort(bindings, {}, &ModulePlan::Binding::number);
    std::size_t nameWidth = 0;
    std::size_t typeWidth = 0;
    for (const ModulePlan::Binding& binding : bindings) {
        nameWidth = std::max(nameWidth, binding.name.size());
        typeWidth = std::max(typeWidth, binding.type.size());
    }
    std::string text = "// Bindings, in group 0:\n";
    for (const auto& [number, name, type, meaning] : bindings) {
        text += "//" +
                asCommentLine(
                    "   " +
                    padded(std::to_string(number), std::to_string(bindings.back().number).size()) +
                    padded(name, nameWidth) + padded(type, typeWidth) + meaning) +
                "\n";
    }
    return text;
}

std::string noteOfDraw(const ModulePlan& plan) {
    const DrawCall& draw = plan.shader.draw;
    std::string text = "// Draw ";
    text += draw.isQuad()       ? "4 vertices as a triangle strip"
            : draw.mesh.empty() ? std::to_string(draw.bareVertices) + " vertices"
                                : "a mesh";
    if (draw.primitive) text.append(" of ").append(nameOfMany(*draw.primitive));
    if (draw.instances) text += ", in " + std::to_string(*draw.instances) + " instances";
    if (draw.depthTest) text += ", with a depth test";
    if (draw.culling != Culling::None)
        text += draw.culling == Culling::Back ? ", culling back faces" : ", culling front faces";
    text += plan.attributes.empty() ? ".\n" : ". Each vertex has:\n";
    for (const std::string& attribute : plan.attributes) text += "//   " + attribute + "\n";
    return text;
}

std::string headingOf(const SourceFile& file) {
    if (isHostLibraryFile(file.name()))
        return "// From three.js's " + file.name().substr(file.name().find(':') + 1) +
               ", under the MIT licence.";
    if (file.role() == FileRole::Library && file.name() != kSuppliedVertexFile)
        return libraryCredit(file);
    return file.role() == FileRole::Author
               ? "//" + asCommentLine(" ---- " + file.name().substr(file.name().rfind('/') + 1) +
                                      " ----")
               : "";
}

void addStage(const StageWriter& stage, const Program& program, const Shader& shader,
              ModuleText& text) {
    const auto files = std::views::keys(stage.pages);
    std::vector<std::uint32_t> order(files.begin(), files.end());
    std::ranges::stable_sort(order, {}, [&](std::uint32_t file) { return stage.rankOfFile(file); });
    bool isAfterOthers = program.stage == Stage::Vertex;
    for (const std::uint32_t file : order) {
        const bool losesHeading = file == stage.ownFile && program.stage == Stage::Fragment;
        const auto lines =
            std::span(stage.pages.at(file).lines).subspan(losesHeading ? stage.headingLines : 0);
        if (std::ranges::all_of(lines, &std::string::empty, &WrittenLine::text)) continue;
        const std::string heading = headingOf(shader.files[file]);
        if (file != stage.ownFile || isAfterOthers) text.addPart(heading);
        isAfterOthers |= !heading.empty();
        text.addPart(lines);
    }
}

struct Attempt {
    std::string refusal;
    bool hasClash = false;
    std::string above{};  // These two go around any directive.
    std::string below{};
};

Attempt writeModule(const ExportedPass& pass, bool stagesShare) {
    const Shader& shader = *pass.shader;
    const Inputs inputs = pass.inputs();
    std::map<std::string, int> numbers;
    ModulePlan plan(shader, inputs, numbers, true);
    std::set<const Variable*> buffers;
    for (const Uniform& uniform : shader.uniforms) {
        if (uniform.used && uniform.type.base != Base::Sampler) buffers.insert(uniform.variable);
    }
    plan.groupsUniforms =
        buffers.size() >= kMostUniformBuffers;  // One more may hold the frame's size.
    for (const SamplerFeed& sampler : pass.feed.samplers) {
        Sampling sampling;
        for (const std::string& option : splitWords(sampler.options)) sampling.choose(option);
        plan.images[sampler.name] = imageFor(shader, pathBeside(shader, sampler.image), sampling);
    }
    std::vector<const Program*> programs{shader.fragment.get()};
    if (shader.vertex) programs.push_back(shader.vertex.get());
    ModuleNames names(shader, programs, stagesShare);

    ModuleText code;
    StageWriter fragment(plan, *shader.fragment, names);
    addStage(fragment, *shader.fragment, shader, code);
    if (shader.vertex)
        addStage(StageWriter(plan, *shader.vertex, names), *shader.vertex, shader, code);
    for (const auto& helper : plan.helpers) code.addPart(helper.second);
    if (!shader.vertex) code.addPart(fragment.quadStage());

    ModuleText top;
    top.addPart(std::span(fragment.pages.at(fragment.ownFile).lines).first(fragment.headingLines));
    top.addPart(noteOfBindings(plan.bindings) + noteOfDraw(plan) +
                drawPragmas(shader, shader.draw.namesFile() ? pathBeside(shader, shader.draw.mesh)
                                                            : shader.draw.mesh));
    return {plan.refusal, plan.hasClash, top.text() + "\n", code.text()};
}

Checked checkAlone(const std::string& text) {
    return check({.main = "export.wgsl", .files = {{"export.wgsl", text}}});
}

/// It is WGSL already, and needs only its files put together.
HostExport joinFiles(const Shader& shader) {
    std::string text;
    for (const SourceFile& file : shader.files) {
        if (file.role() == FileRole::Hidden || file.name() == kSuppliedVertexFile) continue;
        for (int number = 1; number <= file.lineCount(); ++number) {
            const std::string_view line = file.lineText(number);
            const std::vector<std::string> words = splitWords(line, " \t/#");
            const bool isPragma = words.size() > 2 && words[0] == "pragma";
            const bool isDirective =
                line.find_first_not_of(" \t") == line.find('#') && !words.empty();
            if ((isDirective && words[0] == "include") || (isPragma && words[2] == "vertex"))
                continue;
            text.append(isDirective && isPragma ? "// " : "").append(line).append("\n");
        }
    }
    const Checked checked = checkAlone(text);
    if (!checked.shader) return {refusalOf(checked, false)};
    HostExport code{.text = text.erase(text.find_last_not_of('\n') + 1) + "\n"};
    if (shader.host)
        code.cautions.emplace_back(
            "It needs Bevy, whose imports and shader defs are as you wrote them.");
    return code;
}

}  // namespace

[[gnu::noinline]] HostExport exportModule(std::span<const ExportedPass> passes) {
    if (passes.size() > 1) return {"it has buffers, and a module of WGSL is one pass"};
    const Shader& shader = *passes[0].shader;
    if (shader.language() == Language::Wgsl) return joinFiles(shader);
    Attempt attempt = writeModule(passes[0], true);
    if (attempt.hasClash) attempt = writeModule(passes[0], false);
    if (!attempt.refusal.empty()) return {attempt.refusal};
    HostExport code{.text = attempt.above + attempt.below};
    if (!checkAlone(code.text).shader) {
        code.text = attempt.above + std::string(kAnyDerivatives) + "\n\n" + attempt.below;
        if (const Checked checked = checkAlone(code.text); !checked.shader)
            return {refusalOf(checked, false)};
    }
    addSizeCaution(shader, code.cautions);
    return code;
}

HostExport exportText(const std::string& glsl) {
    const Checked checked =
        fragscope::check({.main = "shader.frag", .files = {{"shader.frag", glsl}}});
    if (!checked.shader) return {refusalOf(checked, false)};
    const ExportedPass pass{checked.shader,
                            {.uniformWords = defaultInputs(*checked.shader).uniforms}};
    return exportModule({&pass, 1});
}

}  // namespace fragscope::wgsl
