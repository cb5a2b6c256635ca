#include "inspect/json_writer.h"

#include <array>
#include <cmath>
#include <cstdio>

namespace fragscope {

JsonWriter& JsonWriter::raw(std::string_view json) {
    if (!text_.empty() && text_.back() != '{' && text_.back() != '[' && text_.back() != ':') {
        text_ += ',';
    }
    text_ += json;
    return *this;
}

JsonWriter& JsonWriter::object() {
    closers_ += '}';
    return raw("{");
}

JsonWriter& JsonWriter::array() {
    closers_ += ']';
    return raw("[");
}

JsonWriter& JsonWriter::end() {
    text_ += closers_.back();
    closers_.pop_back();
    return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
    value(name).text_ += ':';
    return *this;
}

JsonWriter& JsonWriter::null() { return raw("null"); }

JsonWriter& JsonWriter::value(bool truth) { return raw(truth ? "true" : "false"); }

JsonWriter& JsonWriter::value(std::string_view text) {
    constexpr std::string_view kHex = "0123456789abcdef";
    raw("\"");
    for (const char byte : text) {
        if (byte == '"' || byte == '\\' || (byte >= 0 && byte < ' ')) {
            text_.append("\\u00").append({kHex[byte / 16], kHex[byte % 16]});
        } else {
            text_ += byte;
        }
    }
    text_ += '"';
    return *this;
}

JsonWriter& JsonWriter::value(double number) {
    if (std::isnan(number)) return value("nan");
    if (std::isinf(number)) return value(number < 0 ? "-inf" : "inf");
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%.17g", number);
    return raw(digits.data());
}

}  // namespace fragscope
