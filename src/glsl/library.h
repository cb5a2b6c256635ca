#pragma once

#include <span>
#include <string_view>

namespace fragscope {

/// A file of shaders/lib/, which `#include <name>` reads.
struct LibraryFile {
    std::string_view name;
    std::string_view text;
};

/// Sorted by name.
[[nodiscard]] std::span<const LibraryFile> libraryFiles();

}  // namespace fragscope
