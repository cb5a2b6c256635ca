#pragma once

#include <memory>

#include "figure/compilation.h"
#include "figure/overrides.h"

namespace fragscope {

class Figure;

/// What a run follows that goes along with the probed one.
struct Leader {
    const std::shared_ptr<const GoodShader>& shader;
    const FigureState& state;
    const Figure& figure;
    const Inputs& inputs;
    Pixel pixel;
    bool animating = false;
};

}  // namespace fragscope
