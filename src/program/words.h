#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fragscope {

/// The non-empty pieces of a user's text between any of `separators`.
[[nodiscard]] std::vector<std::string> splitWords(std::string_view text,
                                                  std::string_view separators = " ,\t\r\n");

/// Takes all up to the first `separator` off the front of `text`, and that too.
std::string_view takeUntil(std::string_view& text, std::string_view separator);

[[nodiscard]] std::string capitalised(std::string text);
/// "a, b and c". Past `mostNames`, or once it is very long, the rest are counted.
[[nodiscard]] std::string listOfNames(const std::vector<std::string>& names,
                                      std::size_t mostNames = SIZE_MAX);

/// Of a number, `true` or `false`.
[[nodiscard]] std::optional<double> numberOfWord(const std::string& word);
/// The shortest text that reads back as the same numbers.
[[nodiscard]] std::string textOfNumbers(const std::vector<double>& numbers);

}  // namespace fragscope
