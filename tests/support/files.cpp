#include "support/files.h"

#include <algorithm>
#include <fstream>
#include <sstream>

namespace fragscope {

std::filesystem::path repositoryPath(const std::string& relative) {
    return std::filesystem::path(FRAGSCOPE_ROOT) / relative;
}

std::string readWholeFile(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::vector<std::filesystem::path> filesUnder(const std::string& relative,
                                              const std::string& extension) {
    std::vector<std::filesystem::path> paths;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(repositoryPath(relative))) {
        if (entry.path().extension() == extension) paths.push_back(entry.path());
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace fragscope
