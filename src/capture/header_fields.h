#pragma once

// Takes typed values out of a capture's header. A wrong one gives a harmless value and leaves a
// note, so that a reader need look only once, at its end.

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>
#include <string_view>

#include "draw/raster.h"
#include "json/parse.h"
#include "program/source.h"

namespace fragscope {
inline namespace deferred {

class HeaderField {
public:
    /// `damage` gets the name of the first field that is wrong.
    HeaderField(const nlohmann::json* value, std::string_view name, std::string& damage)
        : value_(value), name_(name), damage_(&damage) {}

    [[nodiscard]] bool isPresent() const { return value_ != nullptr; }
    [[nodiscard]] std::string_view name() const { return name_; }
    /// Returns `holds`.
    bool require(bool holds) const {
        if (!holds && damage_->empty()) *damage_ = printable(name_.substr(0, kLongestName));
        return holds;
    }

    [[nodiscard]] HeaderField operator[](const char* key) const {
        return {value_ ? memberOf(*value_, key) : nullptr, key, *damage_};
    }
    /// Of a list, or of an object, whose members keep their names.
    [[nodiscard]] std::vector<HeaderField> parts() const;
    /// Of a list that has just so many.
    [[nodiscard]] std::vector<HeaderField> parts(std::size_t count) const;

    [[nodiscard]] int whole(int least, int most) const;
    /// Below `count`. Use it only once the whole header is known to be sound.
    [[nodiscard]] std::size_t indexIn(std::size_t count) const;
    /// JSON has null for a number that is not finite.
    [[nodiscard]] std::array<float, 4> color() const;
    [[nodiscard]] bool flag() const { return require(value_ && value_->is_boolean()) && *value_; }
    [[nodiscard]] std::string text() const;
    /// Its place among `names`.
    [[nodiscard]] std::size_t choice(std::initializer_list<std::string_view> names) const;
    /// `least` is of its sides.
    [[nodiscard]] Rect box(int least = 0) const;

    static constexpr int kFarthestPixel = 1 << 28;

private:
    static constexpr std::size_t kLongestName = 100;

    const nlohmann::json* value_;
    std::string_view name_;
    std::string* damage_;
};

}  // namespace deferred
}  // namespace fragscope
