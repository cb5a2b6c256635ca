#include "timeline/keys.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "program/pass.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr int kKeyCodes = 256;

struct NamedKey {
    const char* name;
    char code;
};

constexpr auto kNamedKeys = std::to_array<NamedKey>({
    {"Backspace", 8},
    {"Tab", 9},
    {"Enter", 13},
    {"Shift", 16},
    {"Ctrl", 17},
    {"Alt", 18},
    {"Escape", 27},
    {"Space", 32},
    {"PageUp", 33},
    {"PageDown", 34},
    {"End", 35},
    {"Home", 36},
    {"Left", 37},
    {"Up", 38},
    {"Right", 39},
    {"Down", 40},
    {"Insert", 45},
    {"Delete", 46},
});

bool isOwnName(char key) { return (key >= '0' && key <= '9') || (key >= 'A' && key <= 'Z'); }

}  // namespace

void setKey(std::string& keys, char key, bool held) {
    std::erase(keys, key);
    if (held) keys.insert(std::ranges::lower_bound(keys, key), key);
}

std::optional<char> keyNamed(std::string_view name) {
    if (name.size() == 1) {
        const auto key = static_cast<char>(std::toupper(static_cast<unsigned char>(name[0])));
        return isOwnName(key) ? std::optional(key) : std::nullopt;
    }
    for (const NamedKey& key : kNamedKeys) {
        if (name == key.name) return key.code;
    }
    const std::optional<int> code = numberAfter("", name);
    return code && *code < kKeyCodes ? std::optional(static_cast<char>(*code)) : std::nullopt;
}

std::string nameOfKey(char key) {
    if (isOwnName(key)) return {key};
    const auto* named = std::ranges::find(kNamedKeys, key, &NamedKey::code);
    if (named != kNamedKeys.end()) return named->name;
    const auto code = static_cast<unsigned char>(key);
    return (code < 10 ? "0" : "") + std::to_string(code);
}

std::shared_ptr<const TextureImage> keyboardImage(const Keyboard& keyboard) {
    TextureLevel level{kKeyCodes, 3};
    for (const std::string* row : {&keyboard.down, &keyboard.pressed, &keyboard.toggled}) {
        for (int code = 0; code < kKeyCodes; ++code) {
            const std::uint8_t red = hasKey(*row, static_cast<char>(code)) ? 255 : 0;
            level.bytes.insert(level.bytes.end(), {red, 0, 0, 255});
        }
    }
    return std::make_shared<TextureImage>(TextureImage{.levels = {std::move(level)}});
}

}  // namespace deferred
}  // namespace fragscope
