#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fragscope {

/// The non-empty pieces of a user's text between any of `separators`.
[[nodiscard]] std::vector<std::string> splitWords(std::string_view text,
                                                  std::string_view separators = " ,\t\r\n");

}  // namespace fragscope
