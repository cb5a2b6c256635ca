#pragma once

// Lists of words in one text, which make much less code than arrays of strings.

#include <string>
#include <string_view>
#include <vector>

namespace fragscope {

/// Removes and returns what comes before the first `separator`, or all of `list`.
std::string_view takeItem(std::string_view& list, char separator = ' ');

/// The place of `word` in a list separated by spaces, or -1.
[[nodiscard]] int placeIn(std::string_view list, std::string_view word);
[[nodiscard]] inline bool isOneOf(std::string_view word, std::string_view list) {
    return placeIn(list, word) >= 0;
}

/// The non-empty pieces between any of `separators`.
[[nodiscard]] std::vector<std::string> splitWords(std::string_view text,
                                                  std::string_view separators = " ,\t\r\n");

}  // namespace fragscope
