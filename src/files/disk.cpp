#include "files/disk.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

namespace fragscope {
namespace {

std::string systemFailure(std::string_view verb, const std::string& path) {
    std::string reason = std::strerror(errno);
    reason[0] = static_cast<char>(std::tolower(reason[0]));
    return "cannot " + std::string(verb) + " `" + path + "`: " + reason;
}

bool writeInPlace(const std::string& path, std::span<const std::byte> bytes) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    if (!file) return false;
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    return std::fclose(file) == 0 && written;
}

}  // namespace

FileContents readFile(const std::string& path, std::size_t maxBytes) {
    return readFile(path, [=](std::string_view /*start*/) { return maxBytes; });
}

FileContents readFile(const std::string& path,
                      const std::function<std::size_t(std::string_view)>& maxBytesFor) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (!file) return {{}, systemFailure("read", path)};
    FileContents contents;
    std::array<char, 65536> block{};
    contents.bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file));
    const std::size_t maxBytes = maxBytesFor(contents.bytes);
    contents.bytes.resize(std::min(contents.bytes.size(), maxBytes));
    while (contents.bytes.size() < maxBytes && !std::feof(file) && !std::ferror(file)) {
        const std::size_t wanted = std::min(block.size(), maxBytes - contents.bytes.size());
        contents.bytes.append(block.data(), std::fread(block.data(), 1, wanted, file));
    }
    if (std::ferror(file)) contents = {{}, systemFailure("read", path)};
    std::fclose(file);
    return contents;
}

std::string writeFile(const std::string& path, std::span<const std::byte> bytes) {
    namespace fs = std::filesystem;
    // A link stays a link, and a pipe or a device is not replaced by a file.
    std::error_code missing;
    const fs::path existing = fs::canonical(path, missing);
    if (!missing && !fs::is_regular_file(existing, missing)) {
        return writeInPlace(path, bytes) ? "" : systemFailure("write", path);
    }
    const std::string destination = missing ? path : existing.string();
    const std::string temporary = destination + "." + std::to_string(getpid()) + ".part";
    if (writeInPlace(temporary, bytes) &&
        std::rename(temporary.c_str(), destination.c_str()) == 0) {
        return {};
    }
    std::string failure = systemFailure("write", path);
    std::remove(temporary.c_str());
    return failure;
}

}  // namespace fragscope
