#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace fragscope {

/// `choices` are separated by spaces.
inline bool isOneOf(std::string_view word, std::string_view choices) {
    while (!choices.empty()) {
        const std::string_view choice = choices.substr(0, choices.find(' '));
        if (choice == word) return true;
        choices.remove_prefix(std::min(choice.size() + 1, choices.size()));
    }
    return false;
}

/// "1 step", "12 steps".
inline std::string countOf(std::uint64_t count, std::string_view noun) {
    return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace fragscope
