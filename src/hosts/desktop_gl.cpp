// A program of the author's own on desktop OpenGL. It supplies no text, but most use the names of
// the tutorials that they grew from.

#include <algorithm>
#include <array>

#include "hosts/clues.h"
#include "hosts/hosts.h"
#include "hosts/supply.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr auto kDesktopUniforms = [] {
    using enum HostInput;
    return std::to_array<HostUniform>({
        cameraMatrix("model", ModelMatrix),
        cameraMatrix("view", ViewMatrix),
        cameraMatrix("projection", ProjectionMatrix),
        cameraMatrix("proj", ProjectionMatrix),
        cameraMatrix("modelView", ModelViewMatrix),
        cameraMatrix("viewProjection", ViewProjectionMatrix),
        cameraMatrix("M", ModelMatrix),
        cameraMatrix("V", ViewMatrix),
        cameraMatrix("P", ProjectionMatrix),
        cameraMatrix("MV", ModelViewMatrix),
        cameraMatrix("VP", ViewProjectionMatrix),
        cameraMatrix("MVP", ModelViewProjectionMatrix),
        cameraMatrix("mvp", ModelViewProjectionMatrix),
        {.name = "viewPos", .input = CameraPosition, .rows = 3, .yields = true},
    });
}();

Likeness likenessToDesktopGl(const HostClues& clues) {
    const std::string& version = clues.fragment.version();
    const bool isDesktop =
        !version.empty() && version != "100" && version != "300" && !version.ends_with(" es");
    const bool hasCamera = std::ranges::any_of(kDesktopUniforms, [&](const HostUniform& uniform) {
        return clues.vertex.declaresGlobally({uniform.name});
    });
    return isDesktop && hasCamera ? Likeness::Certain : Likeness::None;
}

void supplyAsDesktopGl(const HostClues& /*clues*/, HostSupply& supply) {
    supply.summary = "the camera's matrices under their usual names";
}

}  // namespace
}  // namespace deferred

constexpr ShaderHost kDesktopGl{
    .name = "desktop OpenGL",
    .key = "desktop",
    .uniforms = kDesktopUniforms,
    .recognise = likenessToDesktopGl,
    .supply = supplyAsDesktopGl,
};

}  // namespace fragscope
