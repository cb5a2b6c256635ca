#include "hosts/language_guess.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace fragscope {
inline namespace deferred {
namespace {

/// Two words in a row, of which an empty one is any name.
using WordPair = std::array<std::string_view, 2>;

constexpr auto kWgslPairs = std::to_array<WordPair>({
    {"fn", ""},
    {"@", "fragment"},
    {"@", "vertex"},
    {"@", "compute"},
    {"@", "group"},
    {"@", "location"},
    {"@", "builtin"},
    {"var", "<"},
    {":", "f32"},
    {":", "vec2f"},
    {":", "vec3f"},
    {":", "vec4f"},
    {"<", "f32"},
    {"#", "import"},
    {"import", "bevy_pbr"},
    {"#", "define_import_path"},
});
/// Those of GLSL, of Rust, and of a script or a page that holds a shader.
constexpr auto kOtherPairs = std::to_array<WordPair>({
    {"void", ""},
    {"float", ""},
    {"vec2", ""},
    {"vec3", ""},
    {"vec4", ""},
    {"uniform", ""},
    {"precision", ""},
    {"#", "version"},
    {"function", ""},
    {"import", "{"},
    {"pub", ""},
    {"mut", ""},
    {"use", ""},
});

bool isInWord(unsigned char byte) { return byte == '_' || std::isalnum(byte) != 0; }

/// Takes the next word or sign off `text`, past any comments. Empty at the end.
std::string_view takeWord(std::string_view& text) {
    for (;;) {
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
        if (!text.starts_with("//") && !text.starts_with("/*")) break;
        const bool isLine = text[1] == '/';
        const std::size_t end = isLine ? text.find_first_of("\r\n") : text.find("*/", 2);
        text.remove_prefix(end == text.npos ? text.size() : end + (isLine ? 0 : 2));
    }
    const std::size_t length = std::ranges::find_if_not(text, isInWord) - text.begin();
    const std::string_view word = text.substr(0, std::max<std::size_t>(length, 1));
    text.remove_prefix(word.size());
    return word;
}

}  // namespace

[[gnu::noinline]] bool isWgslText(std::string_view name, std::string_view text) {
    std::ptrdiff_t lead = 0;
    std::string_view last;
    for (std::string_view word; !(word = takeWord(text)).empty(); last = word) {
        const auto matches = [&](const WordPair& pair) {
            return pair[0] == last && (pair[1].empty() ? isInWord(word[0]) : pair[1] == word);
        };
        lead += std::ranges::count_if(kWgslPairs, matches) -
                std::ranges::count_if(kOtherPairs, matches);
        if ((word == "`" || (last == "<" && word == "/")) && !isWgslName(name)) return false;
    }
    return lead > 0 || (lead == 0 && isWgslName(name));
}

}  // namespace deferred
}  // namespace fragscope
