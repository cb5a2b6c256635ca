#pragma once

// In WGSL, uniforms are mostly members of a struct. Each is fed, described and annotated as a
// variable of its name would be.

#include <string>
#include <vector>

#include "front/pragmas.h"

namespace fragscope::wgsl {

/// What becomes one of `Shader::uniforms`.
struct UniformLeaf {
    const Variable* variable = nullptr;
    const StructType::Member* member = nullptr;  // The innermost. Null if it is in no struct.
    std::string name{};                          // `lights[1].color`
    Type type{};
    std::uint32_t offset = 0;  // In the variable.
    bool isInArray = false;
    bool isUsed = false;

    [[nodiscard]] std::string_view ownName() const {
        return member ? member->name : variable->memberName();
    }
};

/// There are at most kMaxUniforms.
[[nodiscard]] std::vector<UniformLeaf> uniformLeavesOf(const Program& program);

/// Completes `shader.uniforms`, once they are laid out.
void describeMembers(Shader& shader, const Pragmas& pragmas, SourceSet& files);

}  // namespace fragscope::wgsl
