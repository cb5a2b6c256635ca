#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "inspect/outline.h"

namespace fragscope {

/// In the order of kToolNames.
enum class Tool : std::uint8_t { None, Why, Problems, Cost, Distance, Slope, Ray, Plot, Gpu };

/// The question that the reader has open. What is absent is guessed.
struct ToolChoice {
    Tool tool = Tool::None;
    /// The value to explain, to check as a distance or to plot. Why's default is the output.
    std::optional<SiteId> subject;
    /// Of the subject: a vector's component, or where a member, an element or a column starts.
    std::optional<std::uint32_t> scalar;
    /// The position, with kNoSite for the pixel's own; for Ray, a store to the travel.
    std::optional<SiteId> partner;
    bool followGpu = false;
    std::optional<SiteId> problem;  // The one of the frame's problems whose pixels are tinted.

    bool operator==(const ToolChoice&) const = default;
};

[[nodiscard]] std::optional<Tool> toolNamed(std::string_view name);
[[nodiscard]] std::string_view toolName(Tool tool);
/// Reads the `tool` attribute, such as `slope dist p`. Returns what is wrong, if anything.
[[nodiscard]] std::optional<std::string> readTool(const Outline& outline, std::string_view text,
                                                  ToolChoice& choice);
/// The same question about the edited shader, or none if its subject is gone.
[[nodiscard]] ToolChoice toolAfterEdit(const Outline& before, const Outline& after,
                                       ToolChoice choice);

/// How many scalars of its subject a choice is about.
[[nodiscard]] std::uint32_t scalarsAskedOf(const Outline& outline, const ToolChoice& choice);

/// Whether a site's value suits a role.
[[nodiscard]] bool canBeSubject(Tool tool, const Outline& outline, SiteId site,
                                std::uint32_t scalar = 0);
[[nodiscard]] bool canBePartner(Tool tool, const Outline& outline, SiteId site);

}  // namespace fragscope
