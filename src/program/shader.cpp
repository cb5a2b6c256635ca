#include "program/shader.h"

#include <algorithm>

namespace fragscope {

std::uint32_t Shader::offsetOf(const Variable& variable) const {
    return offsetsByVariable.find(variable.name)->second;
}

const Uniform* findUniform(const Shader& shader, std::string_view name) {
    const auto found = std::ranges::find(shader.uniforms, name, &Uniform::name);
    return found == shader.uniforms.end() ? nullptr : &*found;
}

Sources sourcesOf(const Shader& shader) {
    Sources sources{shader.files[0].name(), {}, shader.pass, shader.common};
    for (const SourceFile& file : shader.files) {
        if (file.role() == FileRole::Author) sources.files[file.name()] = file.text();
    }
    return sources;
}

}  // namespace fragscope
