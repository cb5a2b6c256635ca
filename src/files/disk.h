#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace fragscope {

struct FileContents {
    std::string bytes;
    std::string failure;  // "cannot read `a.frag`: no such file or directory"
};

/// Stops after `maxBytes`, so that a huge or endless file costs no more than that.
[[nodiscard]] FileContents readFile(const std::string& path, std::size_t maxBytes);
/// The same where the limit depends on what the file is, which its first 64 KiB tell. It is still
/// read once, since it may be a pipe.
[[nodiscard]] FileContents readFile(
    const std::string& path, const std::function<std::size_t(std::string_view)>& maxBytesFor);

/// Writes beside the file and renames, so that a failure leaves what was there. Returns the
/// failure, if any.
[[nodiscard]] std::string writeFile(const std::string& path, std::span<const std::byte> bytes);

}  // namespace fragscope
