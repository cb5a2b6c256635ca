#pragma once

// The keyboard, as Shadertoy gives it to a shader. A key is known by its code, which is the one
// that browsers call `keyCode`, and a set of keys is a string of their codes in order.

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "draw/texture.h"

namespace fragscope {
inline namespace deferred {

struct Keyboard {
    std::string down;
    std::string pressed;  // They went down in this frame.
    std::string toggled;  // They have gone down an odd number of times.

    auto operator<=>(const Keyboard&) const = default;
};

[[nodiscard]] inline bool hasKey(std::string_view keys, char key) {
    return keys.find(key) != std::string_view::npos;
}
void setKey(std::string& keys, char key, bool held);

/// A letter or a digit, a name such as `Left`, `Space` or `Shift`, or a code from 10 to 255.
[[nodiscard]] std::optional<char> keyNamed(std::string_view name);
[[nodiscard]] std::string nameOfKey(char key);

/// 256 by 3: a column for each code, and from the bottom a row for each member of Keyboard.
[[nodiscard]] std::shared_ptr<const TextureImage> keyboardImage(const Keyboard& keyboard);

}  // namespace deferred
}  // namespace fragscope
