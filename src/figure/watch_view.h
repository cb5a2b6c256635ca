#pragma once

#include <optional>
#include <string>
#include <vector>

#include "figure/figure.h"

namespace fragscope {
inline namespace deferred {

/// A watch, ready to draw. It points into the figure, and lasts until the next change.
struct WatchRow {
    WatchSpec spec;
    std::string flaw{};
    std::optional<ShownValue> value{};
    /// Its occurrence, whose value it is if not the same as the code's, and where it holds.
    std::string note{};
    bool stale = false;
    const Image* thumbnail = nullptr;
    std::uint32_t thumbnailRevision = 0;
    bool shown = false;  // Its picture stands in place of the result.
    bool canFind = false;
};

[[nodiscard]] std::vector<WatchRow> watchRows(const Figure& figure);

/// What a new watch starts as: on the chosen line, and of the chosen value.
[[nodiscard]] WatchSpec suggestedWatch(const Figure& figure);

}  // namespace deferred
}  // namespace fragscope
