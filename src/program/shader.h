#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "program/annotation.h"
#include "program/diagnostic.h"
#include "program/program.h"

namespace fragscope {

/// Uniforms that the host feeds, known by their name and type.
enum class HostInput : std::uint8_t {
    None,
    Resolution,
    Time,
    Mouse,  // Also `u_…`, `iResolution` and `iTime`.
    ShadertoyMouse,
    TimeDelta,
    Frame,
    FrameRate,
    Date,
    SampleRate,
    ChannelTime,
    ChannelResolution,
    DepthRange,
    ImageResolution,  // Of the sampler that `samplerMeasuredBy` names.
};

/// As in glslCanvas, `u_tex0Resolution` is the size of `u_tex0`. Empty for any other kind of name.
[[nodiscard]] inline std::string_view samplerMeasuredBy(std::string_view name) {
    constexpr std::string_view kEnding = "Resolution";
    return name.substr(0, name.ends_with(kEnding) ? name.size() - kEnding.size() : 0);
}

/// One settable piece of a uniform variable: a basic type, a sampler, or an array of either.
/// Structs are taken apart, into `light.color` and `lights[1].color`.
struct Uniform {
    std::string name;
    Type type;
    std::uint32_t offset = 0;            // In `Inputs::uniforms`.
    const Variable* variable = nullptr;  // The fragment stage's, if both declare it.
    bool used = false;                   // By either stage.
    HostInput host = HostInput::None;
    Annotation annotation;
};

/// Everything that the author's text says: both stages, their uniforms and the pragmas.
struct Shader {
    std::vector<SourceFile> files;  // files[0] is the shader's own.
    std::unique_ptr<const Program> fragment;
    std::unique_ptr<const Program> vertex;  // Null without `#pragma fragscope vertex`.

    /// The stages share uniforms by name. A variable's pieces are consecutive, and lie in
    /// `Inputs::uniforms` just as they lie in a value of the variable's type.
    std::vector<Uniform> uniforms;
    std::uint32_t uniformWords = 0;
    std::unordered_map<std::string, std::uint32_t> offsetsByVariable;

    std::optional<std::array<int, 2>> fixedSize;
    std::array<float, 3> background{};

    /// Where a uniform variable of either stage starts in `Inputs::uniforms`.
    [[nodiscard]] std::uint32_t offsetOf(const Variable& variable) const;
};

/// Null if there is none.
[[nodiscard]] const Uniform* findUniform(const Shader& shader, std::string_view name);

/// What a language's front end makes of `Sources`.
struct Checked {
    std::shared_ptr<const Shader> shader;  // Present unless some diagnostic is an error.
    std::vector<SourceFile> files;         // What the diagnostics' spans refer to.
    std::vector<Diagnostic> diagnostics;
    /// Files that the text asks for and `Sources` lacks, each also an error. The host may add
    /// them under these names and check again.
    std::vector<std::string> missingFiles;
};

}  // namespace fragscope
