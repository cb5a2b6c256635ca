#pragma once

#include <span>

#include "draw/inputs.h"
#include "gpu/program.h"
#include "gpu/textures.h"
#include "instrument/instrument.h"

namespace fragscope {

/// Gives the current program the author's uniforms and textures.
void feedUniforms(const GlProgram& program, std::span<const GpuCode::Binding> bindings,
                  const Inputs& inputs, TextureCache& textures);

}  // namespace fragscope
