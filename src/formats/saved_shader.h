#pragma once

// A `.fragscope.json`: a shader with all that it needs, as the playground downloads it.
// docs/playground.md has the format.

#include <map>
#include <string>
#include <string_view>

#include "program/source.h"

namespace fragscope {

/// Earlier versions differ only in the state: see web/store/version.ts.
inline constexpr int kSavedShaderVersion = 3;

struct SavedShader {
    /// Why there is nothing else, as a clause: "it is damaged: `files` has no `a.frag`…"
    std::string failure;
    std::string title;
    Sources sources;  // The main file may also be a graph or a Shadertoy export.
    std::map<std::string, std::string> images;  // The bytes of each, and of mesh files, by name.
    std::map<std::string, std::string> state;   // The element's `state`.
};

[[nodiscard]] SavedShader readSavedShader(std::string_view text);

}  // namespace fragscope
