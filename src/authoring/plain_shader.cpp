#include "authoring/plain_shader.h"

#include <algorithm>

#include "authoring/expanded_macros.h"
#include "authoring/export_parts.h"
#include "authoring/plain_stage.h"
#include "draw/stage_inputs.h"
#include "hosts/supply.h"
#include "languages/check.h"

namespace fragscope {
namespace {

bool addsToText(const StageSupply& stage) {
    return stage.dialect || !stage.prelude.empty() || !stage.ending.empty() || !stage.edits.empty();
}

std::string creditsOfLibraries(const Shader& shader) {
    std::set<std::string> credits;
    for (const SourceFile& file : shader.files) {
        if (file.role() != FileRole::Library || file.name() == kSuppliedVertexFile) continue;
        credits.insert(isHostLibraryFile(file.name())
                           ? "// With chunks of three.js, under the MIT licence.\n"
                           : libraryCredit(file));
    }
    std::string text;
    for (const std::string& credit : credits) text += credit;
    return text;
}

/// Points each uniform and input of the copy at the one that it was printed from.
void linkToOriginals(const Shader& original, PlainNames& names, Shader& copy, PlainShader& plain) {
    for (Uniform& uniform : copy.uniforms) {
        if (uniform.name == names.frameSize()) {
            uniform.host = HostInput::Resolution;
            plain.originals[&uniform] = &uniform;
            continue;
        }
        const std::uint32_t within = uniform.offset - copy.offsetOf(*uniform.variable);
        const auto found = std::ranges::find_if(original.uniforms, [&](const Uniform& each) {
            return each.variable != original.camera.get() &&
                   names.of(*each.variable) == uniform.variable->name &&
                   each.offset - original.offsetOf(*each.variable) == within;
        });
        // A host must give a struct all of its members.
        uniform.used = found != original.uniforms.end() &&
                       (found->used || uniform.name != uniform.variable->name);
        if (!uniform.used) continue;
        uniform.offset = found->offset;
        uniform.host = found->host;
        uniform.measured = found->measured;
        plain.originals[&uniform] = &*found;
    }
    for (const Uniform& input : copy.stageInputs) {
        for (const Uniform& each : original.stageInputs) {
            if (names.of(*each.variable) == input.name &&
                each.attribute.empty() == input.attribute.empty()) {
                plain.originals[&input] = &each;
            }
        }
    }
}

}  // namespace

bool needsPlainCopy(const Shader& shader, const Inputs& inputs) {
    const auto isFixed = [&](const Uniform& input) {
        const InputSource source = sourceOf(shader, inputs, *input.variable);
        return input.used &&
               (!source.value.empty() || (!input.attribute.empty() && !source.attribute));
    };
    const auto takesLiberties = [](const Program* program) {
        return program && (program->dialect >= Dialect::Desktop || program->rules.liberties != 0);
    };
    const HostSupply* supply = shader.supply.get();
    return (supply && (addsToText(supply->fragment) || addsToText(supply->vertex))) ||
           takesLiberties(shader.fragment.get()) || takesLiberties(shader.vertex.get()) ||
           std::ranges::any_of(shader.stageInputs, isFixed);
}

PlainShader plainCopyOf(const Shader& shader, const Inputs& inputs) {
    for (const Uniform& input : shader.stageInputs) {
        if (input.used && input.output && input.variable->noPerspective)
            return {"WebGL2 has no `noperspective`, which `" + input.name + "` is"};
    }
    for (const Program* program : {shader.fragment.get(), shader.vertex.get()}) {
        if (program &&
            std::ranges::any_of(program->exprs, [](const Expr& expr) { return expr.type.isF16; }))
            return {"GLSL has no `f16`"};
    }
    PlainNames names(shader);
    LineComments comments(shader);
    Sources sources{.main = "fragment", .pass = shader.pass, .skipsHosts = true};
    sources.files[sources.main] =
        printPlainStage(shader, *shader.fragment, inputs, names, comments);
    if (shader.vertex) {
        sources.vertex = "vertex";
        sources.files["vertex"] = printPlainStage(shader, *shader.vertex, inputs, names, comments);
    }
    for (auto& [name, text] : sources.files) {
        const Stage stage = name == sources.main ? Stage::Fragment : Stage::Vertex;
        text.insert(0, "#version 300 es\n" + comments.rest(stage) +
                           (stage == Stage::Fragment ? creditsOfLibraries(shader) : "") + "\n");
    }
    const Checked checked = check(sources);
    if (!checked.shader) return {refusalOf(checked, false)};

    // Nobody else has seen it yet.
    Shader& copy = *std::const_pointer_cast<Shader>(checked.shader);
    copy.draw = shader.draw;
    copy.background = shader.background;
    PlainShader plain{.shader = checked.shader};
    linkToOriginals(shader, names, copy, plain);
    return plain;
}

}  // namespace fragscope
