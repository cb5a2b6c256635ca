#pragma once

// One pass as code that runs without Fragscope, with its comments and credits. What WebGL2 would
// refuse is rewritten; if that cannot be done, the export is refused with the reason.

#include <string>
#include <vector>

#include "draw/inputs.h"

namespace fragscope {

struct Export {
    /// A uniform of the exported code.
    struct Binding {
        std::string name;
        const Uniform* uniform = nullptr;  // What it stands for.
    };

    std::string refusal{};  // Why there is no code, if there is none.
    std::string header{};   // What the host puts above each stage.
    std::string vertex{};
    std::string fragment{};
    std::vector<Binding> bindings{};
    std::vector<Binding> attributes{};  // The vertex stage's inputs, all of which the mesh feeds.
    std::string common{};  // The part of `fragment` that came from Shadertoy's Common tab.
    std::shared_ptr<const Shader> copy{};  // It has any uniform that the original lacks.
};

/// One tab, with Common in it. The uniforms keep the values that they have in `inputs`, the
/// fragment stage stands in for the vertex stage, and Image's colour lies over the background.
/// Bindings are channels.
[[nodiscard]] Export exportForShadertoy(const Shader& shader, const Inputs& inputs);

/// Both stages in GLSL ES 3.00, with none of the names that three.js takes for its own. If Image
/// `needsRealDraw`, its colour lies over the background already, so that nothing need be blended.
[[nodiscard]] Export exportForWebGl(const Shader& shader, const Inputs& inputs);

/// Whether it takes more than two triangles that are both drawn, one after the other.
[[nodiscard]] inline bool needsRealDraw(const Shader& shader) {
    const DrawCall& draw = shader.draw;
    return !draw.isOneQuad() || draw.culling != Culling::None || draw.depthTest;
}

}  // namespace fragscope
