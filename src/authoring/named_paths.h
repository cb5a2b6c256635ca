#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fragscope {

/// Cuts a GLSL text at whatever may be a file's path: text in quotes, and the bare word that
/// `@texture` or a channel's pragma takes. Lines that are commented out count too. The pieces add
/// up to the text, and the paths are the odd ones.
[[nodiscard]] std::vector<std::string> splitAtPaths(std::string_view text);

}  // namespace fragscope
