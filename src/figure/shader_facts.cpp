#include "figure/shader_facts.h"

#include <algorithm>

#include "figure/controls.h"

namespace fragscope {

const Uniform* cameraOf(const Shader* shader) {
    if (!shader) return nullptr;
    const Uniform* found = nullptr;
    for (const Uniform& uniform : shader->uniforms) {
        if (uniform.annotation.orbit) return &uniform;
        if (uniform.annotation.view && !found) found = &uniform;
    }
    return found;
}

glm::dvec3 viewOf(const Shader* shader, const Inputs& inputs) {
    if (shader) {
        for (const Uniform& uniform : shader->uniforms) {
            if (uniform.annotation.view) return vectorOf(uniform, inputs);
        }
    }
    return {0, 0, 1};
}

glm::dvec3 vectorOf(const Uniform& uniform, const Inputs& inputs) {
    const std::vector<double> values = uniformValues(uniform, inputs);
    return {values[0], values[1], values[2]};
}

bool usesInput(const Shader* shader, HostInput input) {
    return shader && std::ranges::any_of(shader->uniforms, [&](const Uniform& uniform) {
               return uniform.used && uniform.host == input;
           });
}

bool movesWithTime(const Shader* shader, const Inputs& inputs) {
    return usesInput(shader, HostInput::Time) || usesInput(shader, HostInput::Frame) ||
           usesInput(shader, HostInput::Date) || usesInput(shader, HostInput::TimeDelta) ||
           (shader && hasRunningAnimation(*shader, inputs));
}

}  // namespace fragscope
