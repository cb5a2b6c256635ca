#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "program/annotation.h"
#include "program/diagnostic.h"
#include "program/draw_call.h"
#include "program/host.h"
#include "program/program.h"

namespace fragscope {

/// One settable piece of a uniform variable: a basic type, a sampler, or an array of either.
/// Structs are taken apart, into `light.color` and `lights[1].color`.
struct Uniform {
    std::string name;
    Type type;
    std::uint32_t offset = 0;            // In `Inputs::uniforms`.
    const Variable* variable = nullptr;  // The fragment stage's, if both declare it.
    bool used = false;                   // By either stage.
    HostInput host = HostInput::None;
    /// For ChannelResolution and ImageResolution: the samplers whose images' sizes it holds.
    std::vector<std::string> measured;
    Annotation annotation;
    Span imageSpan{};  // Of a sampler: where the author's text names its image, or else uses it.
    // One of `Shader::stageInputs` is fed by one of these, if there is such a thing.
    std::string attribute{};
    const Variable* output = nullptr;
    /// Of a WGSL texture that is an array: its stage's `Program::samplers`. All of its elements
    /// show one image, and a reader knows only of the first.
    std::vector<std::vector<std::string>> ways{};

    /// Of a sampler: how many images it takes.
    [[nodiscard]] std::uint32_t imageCount() const { return ways.empty() ? type.scalarCount() : 1; }
};

/// Everything that the author's text says: both stages, their uniforms and the pragmas.
struct Shader {
    std::vector<SourceFile> files;  // files[0] is the shown stage's own.
    std::unique_ptr<const Program> fragment;
    std::unique_ptr<const Program> vertex;  // Null without `#pragma fragscope vertex`.
    /// The one that is inspected: outlines, traces, selectors and scans are of its sites.
    Stage shown = Stage::Fragment;
    std::uint32_t fragmentFile = 0;  // In `files`.
    std::uint32_t vertexFile = 0;
    DrawCall draw;
    /// As WGSL's `position` does, unless a pragma says otherwise: its mouse, handles and view.
    bool pointsFromTop = false;
    const ShaderHost* host = nullptr;  // The one that it was written for, if that is known.
    /// Null for plain GLSL on the quad and for Shadertoy's code, which need no deferred code.
    std::shared_ptr<const HostSupply> supply;

    /// The stages share uniforms by name. A variable's pieces are consecutive, and lie in
    /// `Inputs::uniforms` just as they lie in a value of the variable's type.
    std::vector<Uniform> uniforms;
    std::uint32_t uniformWords = 0;
    std::unordered_map<std::string, std::uint32_t> offsetsByVariable;
    /// The `in` variables of both stages, which can be set as uniforms are. In `Inputs::uniforms`
    /// the value is followed by a word that says whether it was. See draw/stage_inputs.h.
    std::vector<Uniform> stageInputs;
    /// Stands behind the `@orbit` uniform that a mesh's shader gets if it declares none.
    std::unique_ptr<const Variable> camera;

    /// What `check` was given, which makes the same Shader again on another core. Null for a copy.
    std::shared_ptr<const Sources> origin;

    std::optional<std::string> pass;  // These two are as in `Sources`.
    std::optional<std::string> common;
    std::optional<std::array<int, 2>> fixedSize;
    std::array<float, 3> background{};

    [[nodiscard]] const Program& programOf(Stage stage) const {
        return stage == Stage::Vertex ? *vertex : *fragment;
    }
    [[nodiscard]] const Program& program() const { return programOf(shown); }
    [[nodiscard]] Language language() const { return fragment->language(); }
    /// Whether half mode can change anything.
    [[nodiscard]] bool hasHalves() const {
        return fragment->hasHalves || (vertex && vertex->hasHalves);
    }
    /// Whether some pixel may get no colour: by `discard`, or outside what the vertex stage draws.
    [[nodiscard]] bool leavesPixels() const { return vertex || fragment->discards; }
    /// Where a uniform variable of either stage starts in `Inputs::uniforms`.
    [[nodiscard]] std::uint32_t offsetOf(const Variable& variable) const;
};

/// Null if there is none.
[[nodiscard]] const Uniform* findUniform(const Shader& shader, std::string_view name);
/// A uniform, or else one of the `stageInputs`. Null if there is none.
[[nodiscard]] const Uniform* findSettable(const Shader& shader, std::string_view name);

/// The author's files, from which it could be checked again.
[[nodiscard]] Sources sourcesOf(const Shader& shader);

/// A buffer's pass that a shader's text asks for.
struct NamedPass {
    std::string name;
    std::string file;  // In `Sources`.
    Span span{};
};

/// What a language's front end makes of `Sources`.
struct Checked {
    std::shared_ptr<const Shader> shader;  // Present unless some diagnostic is an error.
    std::vector<SourceFile> files;         // What the diagnostics' spans refer to.
    std::vector<Diagnostic> diagnostics;
    /// Files that the text asks for and `Sources` lacks, each also an error. The host may add
    /// them under these names and check again.
    std::vector<std::string> missingFiles;
    /// What the text says of other passes, even if it has errors.
    std::vector<NamedPass> namedPasses{};
    std::optional<NamedPass> common{};
    std::optional<std::uint32_t> vertexFile{};  // Likewise. It is one of `files`.
    bool mayNeedHost = false;                   // See `Sources::skipsHosts`.
    Language language = Language::Glsl;  // What the text was taken for, even if it has errors.
    /// The text is valid WGSL, and its one error is that it has no fragment stage to draw.
    bool lacksEntry = false;
};

}  // namespace fragscope
