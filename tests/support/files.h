#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fragscope {

/// A path under the repository's root.
[[nodiscard]] std::filesystem::path repositoryPath(const std::string& relative);
[[nodiscard]] std::string readWholeFile(const std::filesystem::path& path);
/// The files under a folder of the repository that end in `extension`, sorted.
[[nodiscard]] std::vector<std::filesystem::path> filesUnder(const std::string& relative,
                                                            const std::string& extension);

}  // namespace fragscope
