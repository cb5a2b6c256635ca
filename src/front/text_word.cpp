#include "front/text_word.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace fragscope {

std::optional<double> TextWord::number() const {
    const std::string digits(text);
    char* end = nullptr;
    const double value = std::strtod(digits.c_str(), &end);
    if (quoted || end != digits.c_str() + digits.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

void splitWords(Span span, const SourceSet& files, std::vector<TextWord>& words) {
    constexpr std::string_view kGaps = " \t\r\n,";
    const std::string_view text = files.textOf(span);
    for (std::size_t begin = 0; (begin = text.find_first_not_of(kGaps, begin)) < text.size();) {
        const std::size_t closing = text[begin] == '"' ? text.find('"', begin + 1) : text.size();
        const bool quoted = closing < text.size();
        const std::size_t end =
            quoted ? closing + 1 : std::min(text.find_first_of(kGaps, begin), text.size());
        const std::size_t margin = quoted ? 1 : 0;
        words.push_back({text.substr(begin + margin, end - begin - 2 * margin),
                         {span.file, static_cast<std::uint32_t>(span.begin + begin),
                          static_cast<std::uint32_t>(span.begin + end)},
                         quoted});
        begin = end;
    }
}

}  // namespace fragscope
