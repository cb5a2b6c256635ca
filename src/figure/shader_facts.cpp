#include "figure/shader_facts.h"

namespace fragscope {
namespace {

template <typename Test>
const Uniform* firstUniformThat(const GoodPasses* passes, Test test) {
    if (!passes) return nullptr;
    for (const GoodPass& pass : *passes) {
        for (const Uniform& uniform : pass.shader().uniforms) {
            if (test(uniform)) return &uniform;
        }
    }
    return nullptr;
}

}  // namespace

const Uniform* viewUniformOf(const GoodPasses* passes) {
    return firstUniformThat(passes, [](const Uniform& uniform) { return uniform.annotation.view; });
}

const Uniform* cameraOf(const GoodPasses* passes) {
    const Uniform* orbit =
        firstUniformThat(passes, [](const Uniform& uniform) { return uniform.annotation.orbit; });
    return orbit ? orbit : viewUniformOf(passes);
}

bool usesInput(const GoodPasses* passes, HostInput input) {
    return firstUniformThat(passes, [&](const Uniform& uniform) {
               return uniform.used && sourceOf(uniform.host) == input;
           }) != nullptr;
}

bool readsClock(const GoodPasses* passes) {
    return usesInput(passes, HostInput::Time) || usesInput(passes, HostInput::Frame) ||
           usesInput(passes, HostInput::Date) || usesInput(passes, HostInput::TimeDelta);
}

}  // namespace fragscope
