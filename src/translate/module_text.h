#pragma once

// What an export and a lesson's translation share as they put pages together.

#include <string>
#include <vector>

#include "translate/stage_writer.h"

namespace fragscope::wgsl {

/// Lines of text, with a blank one between any two parts.
class ModuleText {
public:
    void addPart(std::span<const WrittenLine> part);
    void addPart(std::string_view text);
    [[nodiscard]] std::string text() const;

    std::vector<WrittenLine> lines;
};

/// It lets a derivative stand in a branch, as GLSL does.
inline constexpr std::string_view kAnyDerivatives = "diagnostic(off, derivative_uniformity);";

/// A line that says one thing to Fragscope, and is a comment to WebGPU.
[[nodiscard]] std::string pragmaLine(const std::string& words);
/// Those for the frame, the draw and the way up, each on a line. `mesh` is as in DrawCall, and is
/// left out where the WGSL has no vertex stage.
[[nodiscard]] std::string drawPragmas(const Shader& shader, const std::optional<std::string>& mesh);
/// The image and the options that a sampler starts with, such that WGSL reads it the same way up.
[[nodiscard]] SamplerImage imageFor(const Shader& shader, std::string name, Sampling sampling);

}  // namespace fragscope::wgsl
