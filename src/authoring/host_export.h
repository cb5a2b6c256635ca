#pragma once

// A whole shader, with all its passes, as one host takes it.

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "draw/inputs.h"
#include "draw/pass_feed.h"
#include "program/shader.h"

namespace fragscope {

/// The feed's words must be laid out for the shader.
struct ExportedPass {
    std::shared_ptr<const Shader> shader;
    PassFeed feed;

    /// With the uniforms, and a mesh that has only its kind and its attributes' names.
    [[nodiscard]] Inputs inputs() const;
    /// Null if the feed has none of that name.
    [[nodiscard]] const SamplerFeed* samplerNamed(const std::string& name) const;
};

struct ShadertoyTab {
    std::string name;
    std::string code;
    std::vector<std::string> channels{};  // A sentence on how to set each.
};

/// Whole texts, as the host will give them to WebGL.
struct ExportedStages {
    std::string vertex;  // Empty if the host has its own.
    std::string fragment;
};

struct HostExport {
    std::string refusal{};  // Why there is nothing else, if there is not.
    std::string text{};     // All of it, as one file.
    std::vector<ShadertoyTab> tabs{};
    std::vector<ExportedStages> stages{};  // Of each pass.
    std::vector<std::string> cautions{};   // Sentences, with names in backticks.
};

// Each takes the passes in the order in which they run.

/// Common comes first, if there is one and all the passes can still share it.
[[nodiscard]] HostExport exportShadertoyTabs(std::span<const ExportedPass> passes);
/// One JavaScript module, which React Three Fiber takes too. `files` has image files in Base64, by
/// name. The clock starts at `time`, unless frames depend on those before them.
[[nodiscard]] HostExport exportThreeModule(std::span<const ExportedPass> passes,
                                           const std::map<std::string, std::string>& files,
                                           double time);

}  // namespace fragscope
