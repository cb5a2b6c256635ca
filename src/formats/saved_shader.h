#pragma once

// A `.fragscope.json`: a shader with all that it needs, as the playground downloads it.
// docs/playground.md has the format.

#include <map>
#include <string>
#include <string_view>

#include "program/source.h"

namespace fragscope {

/// Version 2 differs from version 1 only in the text of `site` and `pins` in the state.
inline constexpr int kSavedShaderVersion = 3;

struct SavedShader {
    /// Why there is nothing else, as a clause: "it is damaged: `files` has no `a.frag`…"
    std::string failure;
    std::string title;
    Sources sources;  // The main file may also be a graph or a Shadertoy export.
    std::map<std::string, std::string> images;  // The bytes of each file, by name.
    std::map<std::string, std::string> state;   // The element's `state`.
};

[[nodiscard]] SavedShader readSavedShader(std::string_view text);

}  // namespace fragscope
