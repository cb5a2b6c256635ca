#pragma once

#include <string>

#include "instrument/instrument.h"

namespace fragscope {

/// What a stage's `main` and its interface hold besides the author's code.
struct StageFrame {
    std::string declarations;
    std::string start;
    std::string loads;  // Once the author's inputs and outputs are zeroed.
    std::string end;
};

struct StageFrames {
    StageFrame vertex;
    StageFrame fragment;  // Its loads need `vec4 fs_coord`.
    std::string given;    // Statements that pass the bits of each varying to `fs_sign(uint)`.
};

/// The code that fills the `in` variables of both stages, whose attributes and uniforms it adds to
/// `code`. Varyings are packed into vectors, so that the stages need share no struct and no name.
[[nodiscard]] StageFrames printInterface(const Shader& shader, const InstrumentRequest& request,
                                         GpuCode& code);

/// Adds a binding for each basic type, sampler or array of either in the uniform called `name`.
void addBindings(const std::string& name, const Type& type, std::uint32_t offset, GpuCode& code);

}  // namespace fragscope
