#pragma once

#include <set>
#include <string>

#include "authoring/plain_names.h"
#include "draw/inputs.h"

namespace fragscope::wgsl {

/// Whether it reads a projection that is fed. Each language is given one that makes its own depths.
[[nodiscard]] bool readsProjection(const Shader& shader);

/// What a stage in plain GLSL needs to give WGSL's built-in values their meaning.
struct PortsInGlsl {
    std::string declarations;
    std::set<const Variable*> declared;  // By those.
    std::string opening;                 // These two go in `main`.
    std::string closing;
};

[[nodiscard]] PortsInGlsl portsInGlsl(const Shader& shader, const Program& program,
                                      const Inputs& inputs, PlainNames& names);

}  // namespace fragscope::wgsl
