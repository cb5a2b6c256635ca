#pragma once

#include <filesystem>

#include "corpus/moment.h"

namespace fragscope {

/// Writes what browser.ts needs to draw a file of Shadertoy's JSON: its tabs as they are, and in
/// the same folder a stand-in for each of its media. Neither our importer nor our parser reads it.
void writeBrowserJob(const std::filesystem::path& job, const std::filesystem::path& shader,
                     const Moment& moment);

}  // namespace fragscope
