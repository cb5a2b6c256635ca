#pragma once

// In WebGPU the host says how a sampler filters and wraps. Here that is a texture's own setting,
// unless the sampler's comment has `@sampler OPTION…`.

#include <unordered_map>

#include "front/source_set.h"
#include "wgsl/syntax.h"

namespace fragscope::wgsl {

class SamplerWays {
public:
    /// Fills `Program::samplers`, which the type of every texture depends on.
    SamplerWays(const syntax::Module& module, SourceSet& files, Program& program);

    /// As SamplerBit describes it.
    [[nodiscard]] Word valueOf(const syntax::Variable& sampler, bool compares) const;

private:
    std::unordered_map<const syntax::Variable*, Word> values_;
};

}  // namespace fragscope::wgsl
