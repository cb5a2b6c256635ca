#pragma once

// A FigureState as named pieces of text. The element's attributes and a saved state are both this.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "figure/state.h"
#include "inspect/outline.h"

namespace fragscope {

using Settings = std::map<std::string, std::string>;

struct SettingProblem {
    std::string name;
    std::string message;  // It quotes the setting.
};

/// Absent text stands for the default. Returns what is wrong with the text, if anything. Settings
/// that name a part of the shader are passed over while `outline` is null.
[[nodiscard]] std::optional<std::string> applySetting(const Outline* outline,
                                                      const std::string& name,
                                                      const std::string* text, FigureState& state);

/// Everything that the shown values depend on, exactly. The listing and the choice of controls
/// are the author's, and are left out.
[[nodiscard]] Settings settingsOf(const Outline& outline, const FigureState& state,
                                  glm::ivec2 frame);

}  // namespace fragscope
