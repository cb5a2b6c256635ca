// Apart from the rest of the import, so that the page, which has a JSON parser, links no second
// one.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "hosts/shadertoy_export.h"

namespace fragscope {
namespace {

/// Collects JsonFields from the parser's events, so that no depth of nesting makes it recurse.
class FlatJson {
public:
    using Json = nlohmann::json;

    explicit FlatJson(std::string_view text) {
        Json::sax_parse(text.data(), text.data() + text.size(), this);
    }

    [[nodiscard]] std::size_t faultOffset() const { return faultOffset_; }
    [[nodiscard]] const JsonFields& fields() const { return values_; }

    // The library calls these.
    bool null() { return value(""); }
    bool boolean(bool truth) { return value(truth ? "true" : "false"); }
    bool number_integer(Json::number_integer_t /*negative*/) { return value(""); }
    bool number_unsigned(Json::number_unsigned_t number) { return value(std::to_string(number)); }
    bool number_float(Json::number_float_t /*number*/, const std::string& text) {
        return value(text);
    }
    bool string(std::string& text) { return value(std::move(text)); }
    static bool binary(Json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(-1); }
    bool start_array(std::size_t /*size*/) { return open(0); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(std::string& name) {
        path_.resize(levels_.back().pathLength);
        path_.append(name, 0, kLongestKey);
        return true;
    }
    bool parse_error(std::size_t offset, const std::string& /*token*/,
                     const Json::exception& /*why*/) {
        faultOffset_ = std::max<std::size_t>(offset, 1);
        return false;
    }

private:
    static constexpr std::size_t kLongestKey = 32;
    static constexpr std::size_t kDeepest = 8;

    struct Level {
        std::size_t pathLength = 0;
        int nextIndex = 0;  // Negative in an object.
    };

    bool value(std::string text) {
        if (!levels_.empty() && levels_.back().nextIndex >= 0) {
            path_.resize(levels_.back().pathLength);
            path_ += std::to_string(levels_.back().nextIndex++);
        }
        if (levels_.size() <= kDeepest) values_[path_] = std::move(text);
        return true;
    }
    bool open(int firstIndex) {
        value("");
        path_ += '/';
        levels_.push_back({path_.size(), firstIndex});
        return true;
    }
    bool close() {
        levels_.pop_back();
        return true;
    }

    JsonFields values_;
    std::vector<Level> levels_;
    std::string path_;
    std::size_t faultOffset_ = 0;
};

}  // namespace

ShadertoyImport importShadertoy(std::string_view text) {
    // Room for the longest source with every character escaped.
    constexpr std::size_t kMaxJsonBytes = 8U << 20U;
    if (text.size() > kMaxJsonBytes)
        return {.error = "this JSON is larger than the limit of 8 MiB"};
    const FlatJson json(text);
    if (json.faultOffset() != 0) {
        const auto [line, column] =
            SourceFile("", std::string(text), FileRole::Author).positionOf(json.faultOffset() - 1);
        return {.error = "this JSON is damaged at line " + std::to_string(line) + ", column " +
                         std::to_string(column)};
    }
    return importShadertoyFields(json.fields());
}

}  // namespace fragscope
