#include "json/parse.h"

#include <algorithm>

namespace fragscope {
namespace {

using Json = nlohmann::json;

/// Without exceptions, the parser tells where it stopped only to a listener such as this.
class FaultFinder final : public Json::json_sax_t {
public:
    bool null() override { return count(); }
    bool boolean(bool /*value*/) override { return count(); }
    bool number_integer(number_integer_t /*value*/) override { return count(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
        return count();
    }
    bool string(string_t& /*value*/) override { return count(); }
    bool binary(binary_t& /*value*/) override { return count(); }
    bool start_object(std::size_t /*size*/) override { return count(); }
    bool start_array(std::size_t /*size*/) override { return count(); }
    bool key(string_t& /*name*/) override { return true; }
    bool end_object() override { return true; }
    bool end_array() override { return true; }
    bool parse_error(std::size_t bytesRead, const std::string& /*token*/,
                     const Json::exception& /*error*/) override {
        offset = std::max<std::size_t>(bytesRead, 1) - 1;
        return false;
    }

    std::size_t values = 0;
    std::size_t offset = 0;  // Of the byte at fault.

private:
    bool count() { return ++values <= kMaxJsonValues; }
};

}  // namespace

std::string JsonFault::text() const {
    switch (kind) {
        case Kind::None: break;
        case Kind::Syntax:
            return "is damaged at line " + std::to_string(line) + ", column " +
                   std::to_string(column);
        case Kind::CutShort: return "is damaged: it was cut short";
        case Kind::TooManyValues:
            return "is over the limit of " + std::to_string(kMaxJsonValues) + " values";
    }
    return {};
}

JsonFault parseJson(std::string_view text, Json& value) {
    constexpr std::string_view kByteOrderMark = "\uFEFF";
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    FaultFinder finder;
    if (Json::sax_parse(text, &finder)) {
        value = Json::parse(text, nullptr, false);
        return {};
    }
    if (finder.values > kMaxJsonValues) return {JsonFault::Kind::TooManyValues};
    const std::string_view before = text.substr(0, finder.offset);
    const auto startsCharacter = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
    return {finder.offset >= text.size() ? JsonFault::Kind::CutShort : JsonFault::Kind::Syntax,
            1 + static_cast<int>(std::ranges::count(before, '\n')),
            1 + static_cast<int>(
                    std::ranges::count_if(before.substr(before.rfind('\n') + 1), startsCharacter))};
}

const Json* memberOf(const Json& object, const char* key) {
    const auto found = object.find(key);
    return found == object.end() || found->is_null() ? nullptr : &*found;
}

}  // namespace fragscope
