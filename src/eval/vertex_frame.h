#pragma once

#include "eval/jobs.h"

namespace fragscope::eval {
inline namespace deferred {

/// For a selector or a scan of the vertex stage: it runs every vertex, and then spreads what it
/// found over the pixels. `vertexCode` must watch what the request needs, and `stages` nothing.
[[nodiscard]] std::unique_ptr<FrameJob> makeVertexFrameJob(
    const Stages& stages, std::shared_ptr<const Bytecode> vertexCode, const Inputs& inputs,
    FrameRequest request);

}  // namespace deferred
}  // namespace fragscope::eval
