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

const Uniform* findSettable(const Shader& shader, std::string_view name) {
    if (const Uniform* uniform = findUniform(shader, name)) return uniform;
    const auto found = std::ranges::find(shader.stageInputs, name, &Uniform::name);
    return found == shader.stageInputs.end() || found->type.structure ? nullptr : &*found;
}

Sources sourcesOf(const Shader& shader) {
    Sources sources{shader.files[shader.fragmentFile].name(), {}, shader.pass, shader.common};
    sources.shown = shader.shown;
    sources.supply = shader.supply;
    sources.language = shader.language();
    if (shader.vertex) {
        const SourceFile& vertex = shader.files[shader.vertexFile];
        sources.vertex = vertex.name();
        sources.files[vertex.name()] = vertex.text();
        if (!shader.draw.mesh.empty()) sources.mesh = shader.draw.mesh;
    }
    for (const SourceFile& file : shader.files) {
        if (file.role() == FileRole::Author || isHostLibraryFile(file.name()))
            sources.files[file.name()] = file.text();
        if (const std::string copy = "<" + file.name() + ">";
            file.role() == FileRole::Library && isLibraryCopy(copy))
            sources.files[copy] = file.text();
    }
    return sources;
}

}  // namespace fragscope
