#pragma once

#include <optional>

#include "figure/good_passes.h"
#include "figure/state.h"
#include "inspect/outline.h"

namespace fragscope {

/// The site of the edited shader that a reader would call the same one, if there is any.
[[nodiscard, gnu::abi_tag("deferred")]] std::optional<SiteId> siteAfterEdit(const Outline& before,
                                                                            const Outline& after,
                                                                            SiteId site);
/// If so, `stateAfterEdit` calls deferred code.
[[nodiscard]] bool namesSites(const FigureState& state);
/// The same choices about the edited shader, less those whose sites are gone.
[[nodiscard]] FigureState stateAfterEdit(const GoodPasses& before, const GoodPasses& after,
                                         FigureState state);

}  // namespace fragscope
