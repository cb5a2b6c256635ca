#pragma once

// How authors and saved states refer to a site.

#include <optional>
#include <string_view>
#include <vector>

#include "figure/state.h"
#include "inspect/outline.h"

namespace fragscope {

/// A line's number, or the name of a variable or of a part, such as `hit.color`, for the last line
/// that writes it.
[[nodiscard]] std::optional<SiteId> siteNamed(const Outline& outline, std::string_view name);

/// `site` is what `siteNamed` or `Outline::siteOfLine` gave.
[[nodiscard]] ChosenSite choiceByLine(const Outline& outline, SiteId site);
[[nodiscard]] Line lineOfChoice(const Outline& outline, const ChosenSite& chosen);

/// A site's number would change with the compiler, so a saved one is named by its place in the
/// text: file, first byte, last byte, kind, and which of those with the same it is.
inline constexpr std::size_t kSavedSiteNumbers = 5;
void appendSite(const Outline& outline, SiteId id, std::vector<double>& numbers);
[[nodiscard]] std::optional<SiteId> savedSite(const Outline& outline, const double* numbers);

}  // namespace fragscope
