#include "capture/header_fields.h"

namespace fragscope {
inline namespace deferred {

std::vector<HeaderField> HeaderField::parts() const {
    std::vector<HeaderField> parts;
    if (!require(value_ && value_->is_structured())) return parts;
    for (auto part = value_->begin(); part != value_->end(); ++part)
        parts.emplace_back(&*part, value_->is_object() ? part.key() : name_, *damage_);
    return parts;
}

std::vector<HeaderField> HeaderField::parts(std::size_t count) const {
    std::vector<HeaderField> all = parts();
    require(all.size() == count);
    all.resize(count, {nullptr, name_, *damage_});
    return all;
}

int HeaderField::whole(int least, int most) const {
    const double number = value_ && value_->is_number() ? value_->get<double>() : NAN;
    const bool fits = number >= least && number <= most && number == std::floor(number);
    return require(fits) ? static_cast<int>(number) : least;
}

std::size_t HeaderField::indexIn(std::size_t count) const {
    return static_cast<std::size_t>(whole(0, static_cast<int>(count) - 1));
}

std::array<float, 4> HeaderField::color() const {
    std::array<float, 4> color{};
    std::ranges::transform(parts(4), color.begin(), [](const HeaderField& part) {
        return part.value_ && part.value_->is_number() ? part.value_->get<float>() : NAN;
    });
    return color;
}

std::string HeaderField::text() const {
    return require(value_ && value_->is_string()) ? printable(value_->get<std::string>()) : "";
}

std::size_t HeaderField::choice(std::initializer_list<std::string_view> names) const {
    const auto* found = std::ranges::find(names, text());
    return require(found != names.end()) ? found - names.begin() : 0;
}

Rect HeaderField::box(int least) const {
    const std::vector<HeaderField> sides = parts(4);
    const auto side = [&](std::size_t at, int lowest) {
        return sides[at].whole(lowest, kFarthestPixel);
    };
    return {side(0, -kFarthestPixel), side(1, -kFarthestPixel), side(2, least), side(3, least)};
}

}  // namespace deferred
}  // namespace fragscope
