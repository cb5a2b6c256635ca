#pragma once

// A watch as the reader gives it, and as it is stored: `[FILE:]LINE:EXPRESSION`.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "figure/overrides.h"

namespace fragscope {

/// Each is a program of its own for the GPU.
inline constexpr std::size_t kMaxWatches = 8;
inline constexpr const char* kTooManyWatches = "there can be 8 watches at most";

/// Whether it can be kept. One that can may still not compile.
[[nodiscard]] Refusal refusalOfWatch(const WatchSpec& watch);
[[nodiscard]] Refusal readWatch(std::string_view text, WatchSpec& watch);
/// With `;` between them.
[[nodiscard]] Refusal readWatches(std::string_view text, std::vector<WatchSpec>& watches);
[[nodiscard]] std::string textOfWatches(const std::vector<WatchSpec>& watches);

}  // namespace fragscope
