#include "gpu/mesh_cache.h"

#include <algorithm>
#include <array>

namespace fragscope {
inline namespace deferred {
namespace {

/// A built-in mesh lives for ever, and an author may try any number of instances.
constexpr std::size_t kMostMeshUploads = 16;

const void* offsetInBuffer(std::size_t words) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset in a buffer as a pointer.
    return reinterpret_cast<const void*>(words * sizeof(Word));
}

template <typename Number>
GlBuffer bufferOf(GLenum target, const std::vector<Number>& numbers) {
    GlBuffer buffer = GlBuffer::create();
    glBindBuffer(target, buffer.get());
    glBufferData(target, static_cast<GLsizeiptr>(numbers.size() * sizeof(Number)), numbers.data(),
                 GL_STATIC_DRAW);
    return buffer;
}

GlBuffer bufferOf(const Mesh::Attribute& attribute, std::uint32_t instances) {
    if (!attribute.perInstance) return bufferOf(GL_ARRAY_BUFFER, attribute.values);
    std::vector<float> repeated(std::size_t{instances} * attribute.size);
    for (std::size_t i = 0; i < repeated.size() && !attribute.values.empty(); ++i)
        repeated[i] = attribute.values[i % attribute.values.size()];
    return bufferOf(GL_ARRAY_BUFFER, repeated);
}

}  // namespace

[[gnu::noinline]] void MeshCache::draw(const std::shared_ptr<const Mesh>& mesh, const GpuCode& code,
                                       const GlProgram& program, PrimitiveRange range,
                                       bool asPoints) {
    constexpr std::array<GLenum, 3> kModes{GL_POINTS, GL_LINES, GL_TRIANGLES};
    const GLenum mode = asPoints ? GL_POINTS : kModes.at(static_cast<std::size_t>(mesh->primitive));
    const std::uint32_t each = mesh->primitiveCount();
    const std::uint32_t corners = cornersOf(mesh->primitive);
    Upload& upload = uploadOf(mesh, code.instances.value_or(1));
    // The end of one instance, some whole ones, and the start of another.
    while (range.count > 0) {
        const std::uint32_t first = range.first % each;
        const std::uint32_t count = std::min(range.count, each - first);
        const std::uint32_t instances = count == each ? range.count / each : 1;
        bind(upload, *mesh, code, range.first / each);
        glUniform1i(program.locate("fs_firstInstance"), static_cast<GLint>(range.first / each));
        glDrawElementsInstanced(mode, static_cast<GLsizei>(count * corners), GL_UNSIGNED_INT,
                                offsetInBuffer(std::size_t{first} * corners),
                                static_cast<GLsizei>(instances));
        range = {range.first + count * instances, range.count - count * instances};
    }
    glBindVertexArray(0);
}

MeshCache::Upload& MeshCache::uploadOf(const std::shared_ptr<const Mesh>& mesh,
                                       std::uint32_t instances) {
    std::erase_if(uploads_, [](const Upload& upload) { return upload.mesh.expired(); });
    for (Upload& upload : uploads_) {
        if (upload.mesh.lock() == mesh && upload.instances == instances) return upload;
    }
    if (uploads_.size() == kMostMeshUploads) uploads_.erase(uploads_.begin());
    Upload& upload = uploads_.emplace_back(Upload{mesh, instances});
    upload.values.resize(mesh->attributes.size());
    return upload;
}

// OpenGL ES 3.0 always starts at instance 0, so a later one is reached by moving the attributes.
void MeshCache::bind(Upload& upload, const Mesh& mesh, const GpuCode& code,
                     std::uint32_t firstInstance) {
    const bool isLaidOut = upload.array.get() != 0 && upload.layout == code.attributes;
    if (!isLaidOut) upload.array = GlName<VertexArrayKind>::create();
    glBindVertexArray(upload.array.get());
    if (isLaidOut && upload.firstInstance == firstInstance) return;
    upload.layout = code.attributes;
    upload.firstInstance = firstInstance;

    if (upload.indices.get() == 0) upload.indices = bufferOf(GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, upload.indices.get());
    for (GLuint location = 0; location < code.attributes.size(); ++location) {
        const auto [index, firstNumber] = code.attributes[location];
        const Mesh::Attribute& attribute = mesh.attributes[index];
        GlBuffer& buffer = upload.values[index];
        if (buffer.get() == 0) buffer = bufferOf(attribute, upload.instances);
        const std::size_t skipped = attribute.perInstance ? firstInstance : 0;
        glBindBuffer(GL_ARRAY_BUFFER, buffer.get());
        glVertexAttribPointer(
            location, static_cast<GLint>(std::min(attribute.size - firstNumber, 4U)), GL_FLOAT,
            GL_FALSE, static_cast<GLsizei>(attribute.size * sizeof(float)),
            offsetInBuffer(skipped * attribute.size + firstNumber));
        glVertexAttribDivisor(location, attribute.perInstance ? 1 : 0);
        glEnableVertexAttribArray(location);
    }
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}

}  // namespace deferred
}  // namespace fragscope
