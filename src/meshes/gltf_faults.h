#pragma once

#include <string>
#include <string_view>

namespace fragscope {

/// Finds the cause for a file that cgltf refused, which gives none.
[[nodiscard]] std::string refusalOfUnparsedGltf(std::string_view bytes);

}  // namespace fragscope
