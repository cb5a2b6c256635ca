#include "driver/plain_mesh.h"

#include <GLES3/gl3.h>

#include <array>
#include <vector>

namespace fragscope {

void drawPlainMesh(const Shader& shader, const Mesh& mesh, Rect frame) {
    const std::uint32_t instances = instancesOf(shader.draw, mesh);
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glBindVertexArray(0);
    std::vector<GLuint> buffers;
    const auto upload = [&](GLenum target, const std::vector<Word>& words) {
        glGenBuffers(1, &buffers.emplace_back());
        glBindBuffer(target, buffers.back());
        glBufferData(target, static_cast<GLsizeiptr>(words.size() * sizeof(Word)), words.data(),
                     GL_STATIC_DRAW);
    };
    std::vector<GLuint> locations;
    for (const Uniform& input : shader.stageInputs) {
        const Mesh::Attribute* attribute = mesh.find(input.name);
        if (!attribute) attribute = mesh.find(input.attribute);
        const GLint first = glGetAttribLocation(program, input.name.c_str());
        if (!attribute || first < 0) continue;
        const Type& type = input.type;
        std::vector<Word> words(std::size_t{attribute->size} *
                                (attribute->perInstance ? instances : mesh.vertexCount));
        for (std::size_t i = 0; i < words.size(); ++i)
            words[i] = wordFromNumber(type.base, attribute->values[i % attribute->values.size()]);
        upload(GL_ARRAY_BUFFER, words);
        const auto rows = static_cast<GLint>(attribute->size / type.columns);
        const auto stride = static_cast<GLsizei>(attribute->size * sizeof(Word));
        for (GLint column = 0; column < type.columns; ++column) {
            const GLuint location = locations.emplace_back(first + column);
            // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer.
            const auto* start = reinterpret_cast<const void*>(sizeof(Word) * column * rows);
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
    upload(GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
    glDrawElementsInstanced(kModes.at(cornersOf(mesh.primitive) - 1),
                            static_cast<GLsizei>(mesh.indices.size()), GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(instances));
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    for (const GLuint location : locations) {
        glDisableVertexAttribArray(location);
        glVertexAttribDivisor(location, 0);
    }
    glDeleteBuffers(static_cast<GLsizei>(buffers.size()), buffers.data());
}

}  // namespace fragscope
