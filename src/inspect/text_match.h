#pragma once

// Which lines and sites of one version of a shader are which of another.

#include <vector>

#include "inspect/outline.h"

namespace fragscope {
inline namespace deferred {

/// For each line of `from`, counted from 0, its number in `to`. A line that was changed gets the
/// most like it of those that stand in its place, and one that was deleted gets the line before.
[[nodiscard]] std::vector<int> matchLines(const SourceFile& from, const SourceFile& to);

/// By site of `from`, the one of `to` that has its place, kind and type; or kNoSite.
[[nodiscard]] std::vector<SiteId> matchSites(const Outline& from, const Outline& to);

}  // namespace deferred
}  // namespace fragscope
