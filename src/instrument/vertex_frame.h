#pragma once

#include "instrument/stage_interface.h"

namespace fragscope {

/// Adds to both stages what it takes to place vertices, to decide which fragment wins a pixel, and
/// to carry a vertex's picture over its primitive. What it adds to the fragment stage's end comes
/// after the outputs are written.
void frameVertexStage(const Shader& shader, const InstrumentRequest& request, StageFrames& frames,
                      GpuCode& code);

}  // namespace fragscope
