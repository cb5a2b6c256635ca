#pragma once

#include "cli/scene.h"

namespace fragscope {

/// The events of the `input` setting for `--key KEY[@FRAME[-FRAME]]`.
[[nodiscard]] Refusal addKeyEvents(const std::string& argument, std::string& input);

/// Runs the frames up to the state's, and gives the scene the inputs of its pass in that one.
/// Returns the exit status if they cannot be run, having said why.
[[nodiscard]] std::optional<Exit> runFrames(const SceneOptions& options, const Console& console,
                                            Scene& scene);

}  // namespace fragscope
