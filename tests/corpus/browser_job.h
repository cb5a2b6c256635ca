#pragma once

#include <filesystem>

#include "draw/inputs.h"

namespace fragscope {

/// Writes what browser.ts needs to draw the original text: JSON, and its images in the same folder.
void writeBrowserJob(const std::filesystem::path& file, const Shader& shader, const Inputs& inputs);

}  // namespace fragscope
