#include "program/words.h"

#include <algorithm>

namespace fragscope {

std::string_view takeItem(std::string_view& list, char separator) {
    const std::string_view item = list.substr(0, list.find(separator));
    list.remove_prefix(std::min(list.size(), item.size() + 1));
    return item;
}

int placeIn(std::string_view list, std::string_view word) {
    for (int place = 0; !list.empty(); ++place) {
        if (takeItem(list) == word) return place;
    }
    return -1;
}

std::vector<std::string> splitWords(std::string_view text, std::string_view separators) {
    std::vector<std::string> words;
    for (std::size_t begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, begin);
        words.emplace_back(text.substr(begin, end - begin));
        begin = text.find_first_not_of(separators, end);
    }
    return words;
}

}  // namespace fragscope
