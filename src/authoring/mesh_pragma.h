#pragma once

// What is drawn is part of the text, so choosing a mesh is an edit.

#include <string>

#include "program/shader.h"

namespace fragscope {

struct EditedFile {
    std::string name;  // In `Sources`.
    std::string text;
};

/// Whether it draws a mesh already, or reads something that a mesh would feed.
[[nodiscard]] bool takesMesh(const Shader& shader);

/// Changes its `#pragma fragscope mesh`, or adds one. `mesh` is as in DrawCall, and has no `"`.
[[nodiscard]] EditedFile withMeshPragma(const Shader& shader, const std::string& mesh);

}  // namespace fragscope
