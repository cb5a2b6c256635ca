#pragma once

// Which host a text was written for. Plain GLSL and Shadertoy's are tried first, and only a text
// that then lacks something is shown to the other hosts.

#include "front/pragmas.h"
#include "hosts/stage_parts.h"
#include "program/shader.h"

namespace fragscope {

/// One attempt at a text.
struct Reading {
    Checked checked;
    Pragmas pragmas;
    const ShaderHost* host = nullptr;
    std::shared_ptr<const HostSupply> supply;
};

/// With `sources.supply`, or else as Shadertoy's code or as plain GLSL.
[[nodiscard]] Reading readAsGiven(const Sources& sources, const Amendment* amendment = nullptr);

inline namespace deferred {

/// `reading` comes from `readAsGiven`. A better one takes its place, if there is any.
void readForItsHost(const Sources& sources, Reading& reading);

/// Adds a file, or its `part`, and then those that it includes. The words last as long as `files`.
void gatherClues(const std::string& main, FileSet& files, StageClues& clues,
                 const StagePart* part = nullptr);

}  // namespace deferred
}  // namespace fragscope
