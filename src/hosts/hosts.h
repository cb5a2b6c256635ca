#pragma once

// Every host that Fragscope knows. Each is described in a file of its own, as data that a
// language's front end reads, so this layer links no parser.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "program/host.h"

namespace fragscope {

extern const ShaderHost kDesktopGl;
extern const ShaderHost kGlslCanvas;
extern const ShaderHost kGlslViewer;
extern const ShaderHost kGodot;
extern const ShaderHost kGodot3;
extern const ShaderHost kP5;
extern const ShaderHost kShadertoy;
extern const ShaderHost kThree;
extern const ShaderHost kTwigl;

/// Those whose names for uniforms any shader may use. They are in a page's first download.
[[nodiscard]] std::span<const ShaderHost* const> familiarHosts();

/// Whether a text that runs as plain GLSL may still be waiting for some host: it tests one's
/// macros, or `unfed`, a uniform that nothing gives a value, has a name that one feeds.
[[nodiscard]] bool testsHostMacros(std::string_view text);
[[nodiscard]] bool awaitsHost(std::string_view unfed);

inline namespace deferred {
/// glslCanvas's and glslViewer's `u_tex0`, `u_tex1`…, which a page or a command line would name.
void supplyNumberedImages(HostSupply& supply);
/// In the order in which they are asked about a text.
[[nodiscard]] std::span<const ShaderHost* const> allHosts();
}  // namespace deferred

/// What is fed to a uniform of this name and type. A vector may be shorter or longer than usual:
/// `vec2 iResolution`, `vec4 mouse`.
struct Feeding {
    HostInput input = HostInput::None;
    std::vector<std::string> measured;  // As in Uniform.
    bool yields = false;                // As in HostUniform.
};
/// The names of a `supply`, which may be null, go before the familiar ones.
[[nodiscard]] Feeding feedingOf(std::string_view name, const Type& type,
                                const HostSupply* supply = nullptr);

/// Of any familiar host. Null if none feeds that name.
[[nodiscard]] const HostUniform* findHostUniform(std::string_view name);
/// The host's own uniform for an input, or null.
[[nodiscard]] const HostUniform* uniformFor(const ShaderHost& host, HostInput input);
/// `uniform vec3 iResolution;`
[[nodiscard]] std::string declarationOf(const HostUniform& uniform);

/// The usual attribute that a vertex input of this name stands for, as `aTexCoord` does for `uv`.
/// Empty if there is none.
[[nodiscard]] std::string_view attributeNamed(std::string_view input);

/// The sampler whose size a uniform of this name would hold. Empty for any other kind of name.
[[nodiscard]] std::string_view samplerMeasuredBy(std::string_view name);
/// Its place among some host's channels.
[[nodiscard]] std::optional<std::size_t> channelNumber(std::string_view sampler);
/// Whether it is `main`, or what some host calls in its place.
[[nodiscard]] bool isEntryName(std::string_view function);

}  // namespace fragscope
