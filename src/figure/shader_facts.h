#pragma once

// What a shader's uniforms let a reader do. With null passes there is none of it.

#include "figure/good_passes.h"

namespace fragscope {

/// The `@view` uniform of any pass, or null.
[[nodiscard]] const Uniform* viewUniformOf(const GoodPasses* passes);
/// The `@orbit` uniform, or else the `@view`; null if there is neither.
[[nodiscard]] const Uniform* cameraOf(const GoodPasses* passes);

[[nodiscard]] bool usesInput(const GoodPasses* passes, HostInput input);
/// Whether it reads the clock. One with buffers or with an animation changes without.
[[nodiscard]] bool readsClock(const GoodPasses* passes);

}  // namespace fragscope
