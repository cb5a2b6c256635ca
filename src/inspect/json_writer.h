#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace fragscope {

/// Writes JSON as it goes. A probe has up to a million steps and a view is sent at every frame, so
/// a library's tree would cost memory, time and download size.
class JsonWriter {
public:
    /// Containers stay open until `end`.
    JsonWriter& object();
    JsonWriter& array();
    JsonWriter& end();
    JsonWriter& key(std::string_view name);

    JsonWriter& null();
    JsonWriter& value(std::string_view text);
    JsonWriter& value(const char* text) { return value(std::string_view(text)); }
    JsonWriter& value(bool truth);
    /// Non-finite ones are `"nan"`, `"inf"` and `"-inf"`.
    JsonWriter& value(double number);
    JsonWriter& value(std::integral auto number) { return value(static_cast<double>(number)); }
    /// Text that is JSON already.
    JsonWriter& raw(std::string_view json);

    JsonWriter& field(std::string_view name, const auto& content) {
        return key(name).value(content);
    }
    JsonWriter& list(std::string_view name, const auto& items) {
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
