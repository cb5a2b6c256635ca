#pragma once

#include <iterator>
#include <vector>

namespace fragscope::api {

/// What `convert` makes of each item, in order.
template <typename Items, typename Convert>
[[nodiscard]] auto mapped(const Items& items, Convert convert) {
    std::vector<decltype(convert(*std::begin(items)))> converted(std::size(items));
    auto next = converted.begin();
    for (auto& item : items) *next++ = convert(item);
    return converted;
}

}  // namespace fragscope::api
