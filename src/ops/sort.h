#pragma once

#include <algorithm>
#include <functional>

namespace fragscope {

/// A heap sort, for code that ships to the page: each use of std::sort adds some 4 KB.
template <typename Range, typename Key = std::identity>
void sortBy(Range& range, Key key = {}) {
    std::ranges::make_heap(range, {}, key);
    std::ranges::sort_heap(range, {}, key);
}

}  // namespace fragscope
