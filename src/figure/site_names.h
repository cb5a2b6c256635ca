#pragma once

// How authors refer to a site.

#include <optional>
#include <string_view>

#include "figure/overrides.h"
#include "inspect/outline.h"

namespace fragscope {

/// A line's number, or the name of a variable or of a part, such as `hit.color`, for the last line
/// that writes it. An input or a uniform, which no line writes, is found at its first use.
[[nodiscard]] std::optional<SiteId> siteNamed(const Outline& outline, std::string_view name);

/// `site` is what `siteNamed` or `Outline::siteOfLine` gave.
[[nodiscard]] ChosenSite choiceByLine(const Outline& outline, SiteId site);
[[nodiscard]] Line lineOfChoice(const Outline& outline, const ChosenSite& chosen);

/// Reads the `tool` setting, such as `slope dist p`. A refusal leaves no tool open.
[[nodiscard]] Refusal readTool(const Outline& outline, std::string_view text, ToolChoice& choice);

}  // namespace fragscope
