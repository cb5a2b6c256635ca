#include "draw/stage_inputs.h"

#include <algorithm>

namespace fragscope {

InputSource sourceOf(const Shader& shader, const Inputs& inputs, const Variable& input) {
    InputSource source;
    const auto found = std::ranges::find(shader.stageInputs, &input, &Uniform::variable);
    if (found == shader.stageInputs.end()) return source;
    source.output = found->output;
    if (!found->attribute.empty()) {
        source.attribute = inputs.mesh->find(input.name);
        if (!source.attribute) source.attribute = inputs.mesh->find(found->attribute);
    }
    const std::uint32_t count = input.type.scalarCount();
    if (inputs.uniforms[found->offset + count] != 0 ||
        (source.standsIn() && !found->annotation.defaults.empty())) {
        source.value = std::span(inputs.uniforms).subspan(found->offset, count);
    }
    return source;
}

bool standsIn(const Shader& shader, const Inputs& inputs, const Variable& variable) {
    return variable.storage == Storage::Input && variable.system == SystemValue::None &&
           sourceOf(shader, inputs, variable).standsIn();
}

}  // namespace fragscope
