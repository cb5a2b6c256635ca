#pragma once

#include <string>

#include "program/source.h"

namespace fragscope {

/// The GLSL that was found inside a file of another kind.
struct ImportedShader {
    Sources sources;
    std::string title;
    std::string error;  // Why there are no sources.
};

}  // namespace fragscope
