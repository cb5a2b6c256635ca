#pragma once

#include <string>

#include "diagram/diagram.h"
#include "figure/figure.h"
#include "translate/translation.h"

namespace fragscope::wgsl {

/// What an author wrote of a GLSL shader, in the lines, names and formulas of its Translation.
class TranslatedSettings {
public:
    explicit TranslatedSettings(Translation translation) : translation_(std::move(translation)) {}

    /// Sets it on the figure, and any other that now means something else. Null removes it.
    void setAttribute(Figure& figure, const std::string& name, const std::string* text);
    [[nodiscard]] DiagramSettings diagram(const DiagramSettings& settings);
    /// The names in a list or in assignments, which any of the passes may have.
    [[nodiscard]] std::string names(std::string_view text) const;
    /// A line's number in that pass, or a variable's name.
    [[nodiscard]] std::string line(const std::string& pass, const std::string& text);

private:
    [[nodiscard]] std::string authorsPass() const;
    [[nodiscard]] TranslatedStage& stageOf(const std::string& pass);
    [[nodiscard]] std::string setting(const std::string& name, const std::string& text);

    Translation translation_;
    Settings authors_;
    Settings translated_;
};

}  // namespace fragscope::wgsl
