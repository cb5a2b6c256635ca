#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "figure/good_passes.h"
#include "figure/state.h"

namespace fragscope {

enum class ControlKind : std::uint8_t {
    Slider,  // One for each component.
    Number,  // Likewise, typed, for a uniform with no range.
    Color,
    Switch,  // Likewise.
    Choice,
    Handle,
};

struct Control {
    ControlKind kind = ControlKind::Slider;
    const Uniform* uniform = nullptr;  // Its annotation has the description, choices and keys.
    std::string label;
    Annotation::Range range;  // A Slider's step is never zero.
    std::vector<double> values;

    [[nodiscard]] bool isOfInput() const { return uniform->variable->storage == Storage::Input; }
    /// The values come in rows of this many, each of which is edited as a scalar or a vector is.
    [[nodiscard]] std::size_t rowLength() const { return uniform->type.rows; }
    /// What follows the uniform's name to pick each row: `[2]` for an element or a matrix's column,
    /// `[2][0]` for both, and nothing for the only row of a scalar or a vector.
    [[nodiscard]] std::vector<std::string> rowNames() const;
    /// With as many decimals as the step has, so that it holds still during a drag.
    [[nodiscard]] std::string textOf(double value) const;
};

/// `inputs` has each pass's. `names` is `FigureState::controls`.
[[nodiscard]] std::vector<Control> makeControls(const GoodPasses& passes,
                                                std::span<const Inputs> inputs,
                                                std::string_view names);

[[nodiscard]] std::vector<double> uniformValues(const Uniform& uniform, const Inputs& inputs);

/// Takes a uniform out of its animation's hands, if it has one.
void stopAnimating(const Uniform& uniform, FigureState& state);
/// Whether it is the `NAME` of some `@animate … while NAME`.
[[nodiscard]] bool isAnimationSwitch(const Shader& shader, const Uniform& uniform);
/// Whether some `@animate` uniform moves while time runs.
[[nodiscard]] bool hasRunningAnimation(const Shader& shader, const Inputs& inputs);
void animateUniforms(const GoodPasses& passes, std::span<const Inputs> inputs, double seconds,
                     FigureState& state);

}  // namespace fragscope
