#include "driver/plain_mesh.h"

#include <GLES3/gl3.h>

#include <array>
#include <list>

namespace fragscope {

void drawPlainMesh(const Shader& shader, const Mesh& mesh, Rect frame) {
    const std::uint32_t instances = instancesOf(shader.draw, mesh);
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glBindVertexArray(0);
    std::list<std::vector<Word>> arrays;
    std::vector<GLuint> locations;
    for (const Uniform& input : shader.stageInputs) {
        const Mesh::Attribute* attribute = mesh.find(input.name);
        if (!attribute) attribute = mesh.find(input.attribute);
        const GLint first = glGetAttribLocation(program, input.name.c_str());
        if (!attribute || first < 0) continue;
        const Type& type = input.type;
        std::vector<Word>& words = arrays.emplace_back(
            std::size_t{attribute->size} * (attribute->perInstance ? instances : mesh.vertexCount));
        for (std::size_t i = 0; i < words.size(); ++i)
            words[i] = wordFromNumber(type.base, attribute->values[i % attribute->values.size()]);
        const auto rows = static_cast<GLint>(attribute->size / type.columns);
        const auto stride = static_cast<GLsizei>(attribute->size * sizeof(Word));
        for (GLint column = 0; column < type.columns; ++column) {
            const GLuint location = locations.emplace_back(first + column);
            const Word* start = &words[static_cast<std::size_t>(column) * rows];
            if (type.base == Base::Float) {
                glVertexAttribPointer(location, rows, GL_FLOAT, GL_FALSE, stride, start);
            } else {
                const GLenum kind = type.base == Base::Int ? GL_INT : GL_UNSIGNED_INT;
                glVertexAttribIPointer(location, rows, kind, stride, start);
            }
            glVertexAttribDivisor(location, attribute->perInstance ? 1 : 0);
            glEnableVertexAttribArray(location);
        }
    }

    glViewport(frame.x, frame.y, frame.width, frame.height);
    if (shader.draw.culling != Culling::None) glEnable(GL_CULL_FACE);
    glCullFace(shader.draw.culling == Culling::Front ? GL_FRONT : GL_BACK);
    if (shader.draw.depthTest) glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glClear(GL_DEPTH_BUFFER_BIT);
    constexpr std::array<GLenum, 3> kModes{GL_POINTS, GL_LINES, GL_TRIANGLES};
    glDrawElementsInstanced(kModes.at(cornersOf(mesh.primitive) - 1),
                            static_cast<GLsizei>(mesh.indices.size()), GL_UNSIGNED_INT,
                            mesh.indices.data(), static_cast<GLsizei>(instances));
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    for (const GLuint location : locations) {
        glDisableVertexAttribArray(location);
        glVertexAttribDivisor(location, 0);
    }
}

}  // namespace fragscope
