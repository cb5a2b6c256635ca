#pragma once

#include <optional>

#include "inspect/outline.h"

namespace fragscope {

/// The site of the edited shader that a reader would call the same one, if there is any.
[[nodiscard]] std::optional<SiteId> siteAfterEdit(const Outline& before, const Outline& after,
                                                  SiteId site);

}  // namespace fragscope
