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

extern const ShaderHost kGlslCanvas;
extern const ShaderHost kShadertoy;
extern const ShaderHost kThree;

[[nodiscard]] std::span<const ShaderHost* const> allHosts();

/// What is fed to a uniform of this name and type. A vector may be shorter or longer than usual:
/// `vec2 iResolution`, `vec4 mouse`.
struct Feeding {
    HostInput input = HostInput::None;
    std::vector<std::string> measured;  // As in Uniform.
};
[[nodiscard]] Feeding feedingOf(std::string_view name, const Type& type);

/// Of any host. Null if none feeds that name.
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
