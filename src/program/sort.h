#pragma once

#include <algorithm>
#include <functional>

namespace fragscope {

/// As `std::ranges::sort`, which adds a kilobyte to a page's download for each type and key. This
/// is the library's heap sort, with a third of the code and half of the speed.
template <typename Range, typename Key = std::identity>
void sortBy(Range& range, Key key = {}) {
    std::ranges::make_heap(range, {}, key);
    std::ranges::sort_heap(range, {}, key);
}

}  // namespace fragscope
