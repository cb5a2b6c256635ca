#pragma once

// A FigureState as named pieces of text. The element's attributes, the keys of an essay's links,
// stored states and the command line's settings are all this.

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "figure/overrides.h"
#include "inspect/outline.h"

namespace fragscope {

using Settings = std::map<std::string, std::string>;

struct SettingProblem {
    std::string name;
    std::string message;  // It quotes the setting.
};

/// A setting's text, for its row to read.
struct SettingText {
    bool given = false;  // If not, the row puts its default in place, and never refuses.
    std::string_view text;
    // These are never null for a row that `needsShader`. The outline is of the pass on show.
    const GoodPasses* passes = nullptr;
    const Outline* outline = nullptr;

    /// Empty if any piece is not a finite number, `true` or `false`.
    [[nodiscard]] std::vector<double> numbers() const;
};

/// A state, for each row to write its part of.
struct StateToSave {
    const FigureState& state;
    const GoodPasses& passes;
    glm::ivec2 frame;
    std::string input{};  // All that has been recorded.
    const Outline& outline = passes.named(state.pass).good->outline;
};

struct SettingRow {
    std::string_view name;
    bool feedsShader = false;  // It changes what the shader computes, and not only what is shown.
    bool needsShader = false;  // It names a part of one, and is passed over until there is one.
    Refusal (*read)(const SettingText& setting, FigureState& state) = nullptr;
    /// Gives none for the default. It is null for what is the author's alone, and is never saved.
    std::optional<std::string> (*write)(const StateToSave& saved) = nullptr;
};

/// Every setting, in the order in which they apply.
[[nodiscard]] std::span<const SettingRow> settingRows();
/// Null if there is none.
[[nodiscard]] const SettingRow* settingNamed(std::string_view name);

// `passes` is null while there is no shader. A name that is no setting's is passed over.

/// Absent text stands for the default.
[[nodiscard]] Refusal applySetting(const GoodPasses* passes, std::string_view name,
                                   const std::string* text, FigureState& state);
/// Applies those that are given. The problems are in the order of their names.
[[nodiscard]] std::vector<SettingProblem> applySettings(const GoodPasses* passes,
                                                        const Settings& settings,
                                                        FigureState& state);
/// Applies all that `settingsOf` may write, so that one which is absent goes back to its default.
[[nodiscard]] std::vector<SettingProblem> restoreSettings(const GoodPasses* passes,
                                                          const Settings& settings,
                                                          FigureState& state);
/// Everything that the shown values depend on, exactly.
[[nodiscard]] Settings settingsOf(const StateToSave& saved);

}  // namespace fragscope
