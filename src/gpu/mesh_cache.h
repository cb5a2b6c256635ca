#pragma once

#include <memory>
#include <vector>

#include "draw/mesh.h"
#include "gpu/program.h"
#include "instrument/instrument.h"

namespace fragscope {

/// Some of a draw's primitives, which are numbered on from one instance to the next.
struct PrimitiveRange {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

inline namespace deferred {

/// The GPU's copies of meshes, each kept for as long as someone holds the mesh.
class MeshCache {
public:
    /// With the current program, which is of `code`. `asPoints` draws each corner as a point.
    void draw(const std::shared_ptr<const Mesh>& mesh, const GpuCode& code,
              const GlProgram& program, PrimitiveRange range, bool asPoints);

private:
    struct VertexArrayKind {
        static void generate(GLuint& name) { glGenVertexArrays(1, &name); }
        static void destroy(GLuint name) { glDeleteVertexArrays(1, &name); }
    };
    struct Upload {
        std::weak_ptr<const Mesh> mesh;
        std::uint32_t instances = 0;
        GlBuffer indices{};
        std::vector<GlBuffer> values{};  // By attribute, once each is needed.
        /// `array` feeds `layout`, from `firstInstance` on.
        GlName<VertexArrayKind> array{};
        std::vector<GpuCode::Attribute> layout{};
        std::uint32_t firstInstance = 0;
    };

    Upload& uploadOf(const std::shared_ptr<const Mesh>& mesh, std::uint32_t instances);
    static void bind(Upload& upload, const Mesh& mesh, const GpuCode& code,
                     std::uint32_t firstInstance);

    std::vector<Upload> uploads_;
};

}  // namespace deferred
}  // namespace fragscope
