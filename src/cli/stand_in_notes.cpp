#include "cli/stand_in_notes.h"

#include <algorithm>

#include "draw/stage_inputs.h"

namespace fragscope {
namespace {

/// The first components of `four`, as many as a value of `type` has in a column.
std::string madeUpValue(const Type& type, std::string_view four) {
    if (type.rows == 1) return std::string(four.substr(0, 1));
    return "(" + std::string(four.substr(0, 3 * type.rows - 2)) + ")";
}

std::string standInMessage(const Shader& shader, const Uniform& input) {
    const bool isAttribute = !input.attribute.empty();
    std::string message = input.name + " is made up, since ";
    message += isAttribute     ? "the mesh has no such attribute"
               : shader.vertex ? "the supplied vertex stage does not know that name"
                               : "there is no vertex shader";
    if (input.type.structure) return message;
    message += ": this stand-in reads " +
               madeUpValue(input.type, isAttribute ? "0, 0, 0, 1" : "u, v, 0, 1");
    message += isAttribute ? "" : " across the frame";
    message += "; give it a value with --set " + input.name + "=…";
    return shader.vertex ? message : message + ", or draw a surface with --mesh sphere";
}

}  // namespace

std::vector<Diagnostic> standInNotes(const Shader& shader, const FigureState& state,
                                     const MeshStore& meshes) {
    const auto mayStandIn = [](const Uniform& input) { return input.used && !input.output; };
    if (std::ranges::none_of(shader.stageInputs, mayStandIn) || meshes.faultOf(shader.draw) ||
        shader.draw.isCaptured())
        return {};
    Inputs inputs = defaultInputs(shader);
    inputs.mesh = meshes.meshFor(shader.draw);
    feedHostInputs(shader, state.host, inputs, state.uniforms);

    std::vector<Diagnostic> notes;
    for (const Uniform& input : shader.stageInputs) {
        if (!input.used || !standsIn(shader, inputs, *input.variable)) continue;
        Span span = input.variable->span;
        if (shader.files[span.file].role() == FileRole::Hidden) {
            const auto& exprs =
                shader.programOf(input.attribute.empty() ? Stage::Fragment : Stage::Vertex).exprs;
            const auto use = std::ranges::find(exprs, input.variable, &Expr::variable);
            const bool isShown =
                use != exprs.end() && shader.files[use->span.file].role() != FileRole::Hidden;
            span = isShown ? use->span : Span();
        }
        notes.push_back({Severity::Note, span, standInMessage(shader, input)});
    }
    return notes;
}

}  // namespace fragscope
