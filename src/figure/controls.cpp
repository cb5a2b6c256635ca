#include "figure/controls.h"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "draw/stage_inputs.h"
#include "inspect/format.h"
#include "inspect/value_parts.h"
#include "program/words.h"

namespace fragscope {
namespace {

/// `asked` is whether the author wants a control for it even without an annotation.
std::optional<ControlKind> controlKindOf(const Uniform& uniform, bool asked) {
    const Annotation& annotation = uniform.annotation;
    const Type& type = uniform.type;
    const bool oneRow = type.isScalar() || type.isVector();
    if (uniform.host != HostInput::None || type.base == Base::Sampler || !(oneRow || asked))
        return {};
    if (annotation.view || annotation.orbit) return {};
    if (annotation.handle && oneRow) return ControlKind::Handle;
    if (annotation.color) return ControlKind::Color;
    if (!annotation.choices.empty()) return ControlKind::Choice;
    if (annotation.range) return ControlKind::Slider;
    if (annotation.isSwitch(type) && (type.isScalar() || asked)) return ControlKind::Switch;
    if (asked) return ControlKind::Number;
    return {};
}

Annotation::Range steppedRange(const Uniform& uniform) {
    Annotation::Range range = uniform.annotation.range.value_or(Annotation::Range{});
    if (range.step > 0) return range;
    if (uniform.type.base != Base::Float) return {range.low, range.high, 1};
    // The largest power of ten that gives a hundred steps and on which the default can lie.
    range.step = powerOfTenUpTo((range.high - range.low) / 100 * (1 + 1e-9));
    const auto isOnStep = [&](double value) {
        const double steps = (value - range.low) / range.step;
        return std::abs(steps - std::round(steps)) < 1e-3;
    };
    for (int tries = 0; tries < 2; ++tries) {
        if (!isOnStep(0) || !std::ranges::all_of(uniform.annotation.defaults, isOnStep)) {
            range.step /= 10;
        }
    }
    return range;
}

double firstValueOf(const Shader& shader, const Inputs& inputs, std::string_view name,
                    double otherwise) {
    const Uniform* uniform = findUniform(shader, name);
    return uniform ? uniformValues(*uniform, inputs)[0] : otherwise;
}

/// In the uniform's own units a second. Zero if it is not moving.
double animationRate(const Shader& shader, const Inputs& inputs, const Uniform& uniform) {
    const auto& animation = uniform.annotation.animation;
    if (!animation || !uniform.annotation.range) return 0;
    if (firstValueOf(shader, inputs, animation->whileUniform, 1) == 0) return 0;
    const double rate = firstValueOf(shader, inputs, animation->rateUniform, animation->rate);
    return std::isfinite(rate) ? rate : 0;
}

void animate(const Uniform& uniform, double value, double distance, FigureState& state) {
    const Annotation::Range& range = *uniform.annotation.range;
    const double span = range.high - range.low;
    // A bounce is a loop of twice the length, folded in the middle.
    const double period = uniform.annotation.animation->bounce ? 2 * span : span;
    double phase = value - range.low;
    if (std::erase(state.falling, uniform.name) > 0) phase = period - phase;
    phase += distance;
    phase -= period * std::floor(phase / period);
    if (phase > span) {
        state.falling.push_back(uniform.name);
        phase = period - phase;
    }
    state.uniforms[uniform.name] = {range.low + phase};
}

}  // namespace

std::vector<std::string> Control::rowNames() const {
    std::vector<std::string> names;
    for (std::uint32_t first = 0; first < values.size(); first += rowLength()) {
        names.push_back(partHolding({"", uniform->type}, first).name);
    }
    return names;
}

std::string Control::textOf(double value) const {
    int decimals = 0;
    double step = range.step;
    double scaled = std::abs(value);
    while (decimals < 8 && std::abs(step - std::round(step)) > step * 1e-4) {
        step *= 10;
        scaled *= 10;
        ++decimals;
    }
    // A value set from elsewhere may lie far below the step, and must not read as zero.
    const bool tooSmall = value != 0 && scaled < 0.5;
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), tooSmall ? "%.*g" : "%.*f", tooSmall ? 1 : decimals,
                  value + 0.0);
    return text.data();
}

std::vector<Control> makeControls(const GoodPasses& passes, std::span<const Inputs> inputs,
                                  std::string_view names) {
    std::vector<Control> controls;
    const auto add = [&](const GoodPass& pass, const Uniform& uniform, bool asked) {
        const std::optional<ControlKind> kind = controlKindOf(uniform, asked);
        // A host declares all that it has, whatever the author uses.
        const bool isIdle =
            !uniform.used &&
            pass.shader().files[uniform.variable->span.file].role() == FileRole::Hidden;
        if (!kind || isIdle) return;
        const std::string& label = uniform.annotation.label;
        controls.push_back({*kind, &uniform, label.empty() ? uniform.name : label,
                            steppedRange(uniform),
                            uniformValues(uniform, inputs[&pass - passes.data()])});
    };
    if (names.empty() || names == "all") {
        for (const GoodPass& pass : passes) {
            for (const Uniform& uniform : pass.shader().uniforms) {
                if (passes.owns(pass, uniform)) add(pass, uniform, uniform.used && !names.empty());
            }
        }
    } else {
        for (const std::string& name : splitWords(names)) {
            const GoodPass* pass = passes.ownerOf(name);
            if (const Uniform* uniform = pass ? findUniform(pass->shader(), name) : nullptr)
                add(*pass, *uniform, true);
        }
    }
    // An input has one while it has a value of its own, the same everywhere.
    for (const GoodPass& pass : passes) {
        const Inputs& fed = inputs[&pass - passes.data()];
        for (const Uniform& input : pass.shader().stageInputs) {
            if (names == "none" || !passes.owns(pass, input) ||
                sourceOf(pass.shader(), fed, *input.variable).value.empty()) {
                continue;
            }
            add(pass, input, true);
        }
    }
    return controls;
}

std::vector<double> uniformValues(const Uniform& uniform, const Inputs& inputs) {
    std::vector<double> values(uniform.type.scalarCount());
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = numberOf(uniform.type.base, inputs.uniforms[uniform.offset + i]);
    }
    return values;
}

void stopAnimating(const Uniform& uniform, FigureState& state) {
    const auto& animation = uniform.annotation.animation;
    if (!animation) return;
    if (animation->whileUniform.empty()) {
        state.playing = false;
    } else {
        state.uniforms[animation->whileUniform] = {0};
    }
}

bool isAnimationSwitch(const Shader& shader, const Uniform& uniform) {
    return std::ranges::any_of(shader.uniforms, [&](const Uniform& other) {
        const auto& animation = other.annotation.animation;
        return animation && animation->whileUniform == uniform.name;
    });
}

bool hasRunningAnimation(const Shader& shader, const Inputs& inputs) {
    return std::ranges::any_of(shader.uniforms, [&](const Uniform& uniform) {
        return animationRate(shader, inputs, uniform) != 0;
    });
}

void animateUniforms(const GoodPasses& passes, std::span<const Inputs> inputs, double seconds,
                     FigureState& state) {
    for (std::size_t i = 0; i < passes.size(); ++i) {
        for (const Uniform& uniform : passes[i].shader().uniforms) {
            const double rate = animationRate(passes[i].shader(), inputs[i], uniform);
            if (rate != 0 && passes.owns(passes[i], uniform))
                animate(uniform, uniformValues(uniform, inputs[i])[0], rate * seconds, state);
        }
    }
}

}  // namespace fragscope
