#pragma once

// The phrases and pickers that several tools put in their ToolView.

#include <string>
#include <vector>

#include "tools/tool.h"

namespace fragscope {

inline constexpr const char* kPartialRunNote =
    " This pixel's run was cut short, so the answer is partial.";

/// "Line 7", or "Line 7 of sdf2d.glsl".
[[nodiscard]] std::string lineHeading(const Outline& outline, Line line);
/// "12%". It is never 0% of something, nor 100% of less than all.
[[nodiscard]] std::string percentOf(double part, double whole);
/// In backticks.
[[nodiscard]] std::string subjectName(const Outline& outline, const ToolChoice& choice);
/// "rgba" or "xyzw", for the subject or else the colour.
[[nodiscard]] const char* componentLettersOf(const Outline& outline, const ToolChoice& choice);
/// Of the colour, for a choice with no subject.
[[nodiscard]] Channels channelsAskedOf(const ToolChoice& choice);

// `roles` is the question that was asked, with the tool's guesses filled in.

/// Adds one if the subject is a vector, or is the output.
void addComponentPicker(const Outline& outline, const ToolChoice& roles, bool offersAll,
                        ToolView& view);
/// Offers `sites` for the subject or the partner. Picking a subject starts the guessing afresh.
void addSitePicker(const Situation& now, const ToolChoice& roles,
                   std::optional<SiteId> ToolChoice::* role, std::string label,
                   std::vector<SiteId> sites, ToolView& view);

}  // namespace fragscope
