#include "program/words.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <cstdlib>

namespace fragscope {

std::vector<std::string> splitWords(std::string_view text, std::string_view separators) {
    std::vector<std::string> words;
    for (std::size_t begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, begin);
        words.emplace_back(text.substr(begin, end - begin));
        begin = text.find_first_not_of(separators, end);
    }
    return words;
}

std::string_view takeUntil(std::string_view& text, std::string_view separator) {
    const std::size_t end = std::min(text.find(separator), text.size());
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(std::min(end + separator.size(), text.size()));
    return taken;
}

std::string capitalised(std::string text) {
    if (!text.empty())
        text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    return text;
}

std::string listOfNames(const std::vector<std::string>& names, std::size_t mostNames) {
    constexpr std::size_t kLongestList = 400;
    std::string list;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i == mostNames || list.size() + names[i].size() > kLongestList)
            return list + " and " + std::to_string(names.size() - i) + " more";
        list += (i == 0 ? "" : i + 1 == names.size() ? " and " : ", ") + names[i];
    }
    return list;
}

std::optional<double> numberOfWord(const std::string& word) {
    if (word == "true" || word == "false") return word == "true";
    char* end = nullptr;
    const double number = std::strtod(word.c_str(), &end);
    return *end == '\0' ? std::optional(number) : std::nullopt;
}

std::string textOfNumbers(const std::vector<double>& numbers) {
    std::string text;
    for (const double number : numbers) {
        std::array<char, 32> digits{};
        for (int precision = 15; precision <= 17; ++precision) {
            std::snprintf(digits.data(), digits.size(), "%.*g", precision, number);
            if (std::strtod(digits.data(), nullptr) == number) break;
        }
        text += (text.empty() ? "" : " ") + std::string(digits.data());
    }
    return text;
}

}  // namespace fragscope
