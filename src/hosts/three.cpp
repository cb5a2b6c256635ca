// three.js's ShaderMaterial.

#include <array>

#include "hosts/hosts.h"

namespace fragscope {
namespace {

constexpr auto kThreeUniforms = std::to_array<HostUniform>({
    cameraMatrix("modelMatrix", HostInput::ModelMatrix),
    cameraMatrix("viewMatrix", HostInput::ViewMatrix),
    cameraMatrix("projectionMatrix", HostInput::ProjectionMatrix),
    cameraMatrix("modelViewMatrix", HostInput::ModelViewMatrix),
    cameraMatrix("normalMatrix", HostInput::NormalMatrix, 3),
    {.name = "cameraPosition", .input = HostInput::CameraPosition, .rows = 3, .yields = true},
});

}  // namespace

constexpr ShaderHost kThree{.name = "three.js", .uniforms = kThreeUniforms};

}  // namespace fragscope
