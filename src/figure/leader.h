#pragma once

#include <memory>

#include "figure/compilation.h"
#include "figure/overrides.h"

namespace fragscope {

/// What a run follows that goes along with the probed one.
struct Leader {
    const std::shared_ptr<const GoodShader>& shader;
    const FigureState& state;
    const ImageStore& images;
    const Inputs& inputs;
    Pixel pixel;
    bool animating = false;

    /// The same uniforms, images and frame, laid out for another shader.
    [[nodiscard]] Inputs inputsOf(const GoodShader& other) const {
        Inputs own =
            inputsFor(*other.shader, other.defaults, state, images, {inputs.width, inputs.height});
        own.driver = inputs.driver;
        return own;
    }
};

}  // namespace fragscope
