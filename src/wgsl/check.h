#pragma once

#include "front/watch_place.h"

namespace fragscope::wgsl {

/// Reads WGSL. languages/check.h says what `otherMain` is: here it has a `@fragment` or a `@vertex`
/// function, for the stage that is shown. That runs in place of the author's fragment stage, or
/// after the author's vertex stage.
[[nodiscard]] Checked check(const Sources& sources, std::string_view otherMain = {});

[[nodiscard]] CheckedWithWatch checkWithWatch(const Shader& shader, const WatchPlace& place,
                                              std::string_view expression);

/// Gives an error for all that Fragscope runs and WebGPU would not take as it is written, and drops
/// the shader if there is any.
void holdToWebGpu(Checked& checked);

}  // namespace fragscope::wgsl
