#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace fragscope {

/// A command's answer, written as JSON as it goes. Views are sent at every frame, and a tree for
/// each would cost both time and download size.
class Reply {
public:
    /// Containers stay open until `end`.
    Reply& object();
    Reply& array();
    Reply& end();
    Reply& key(std::string_view name);

    Reply& null();
    Reply& value(std::string_view text);
    Reply& value(const char* text) { return value(std::string_view(text)); }
    Reply& value(bool truth);
    /// Non-finite ones are `"nan"`, `"inf"` and `"-inf"`.
    Reply& value(double number);
    Reply& value(std::integral auto number) { return value(static_cast<double>(number)); }
    /// Text that is JSON already.
    Reply& raw(std::string_view json);

    Reply& field(std::string_view name, const auto& content) { return key(name).value(content); }
    Reply& list(std::string_view name, const auto& items) {
        key(name).array();
        for (const auto& item : items) value(item);
        return end();
    }

    [[nodiscard]] const char* text() const { return text_.empty() ? "null" : text_.c_str(); }

private:
    std::string text_;
    std::string closers_;
};

}  // namespace fragscope
