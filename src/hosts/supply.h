#pragma once

// What a host supplies to one shader. The host's `supply` fills it in, and a front end applies it.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "hosts/clues.h"
#include "program/annotation.h"
#include "program/diagnostic.h"
#include "program/draw_call.h"
#include "program/program.h"

namespace fragscope {
inline namespace deferred {

/// The words in bytes [begin, end) of a stage's own file are read as `text`, which takes their
/// place in messages and values. With `begin == end` it is inserted, and has no values of its own.
/// The file itself stays as the author wrote it.
struct WordEdit {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::string text;
};

struct StageSupply {
    /// If the text has a `#version` line, that can still raise it.
    std::optional<Dialect> dialect{};
    /// For Dialect::Desktop, `kUnversionedDesktop` or `desktopRules`. Otherwise any liberties.
    LanguageRules rules{};
    /// GLSL, with any directives, that is read above and below the author's, and is never shown.
    /// It may declare names that start with `gl_`. A function that is partly the author's, such as
    /// the `main` around a bare body, is made with `edits`.
    std::string prelude{};
    std::string ending{};
    std::vector<WordEdit> edits{};  // In any order. They do not overlap.
    std::string entry{};            // The author's function that a `main` in `ending` calls.
};

/// What `edits` call the author's own `main`, for it to be the `entry`. It is still shown as
/// `main`.
inline constexpr std::string_view kWrappedMain = "fragscopeWrappedMain";

/// Something to say at a word of the fragment stage's own file. An error is then all that is said.
struct HostRemark {
    Severity severity = Severity::Note;
    ClueWord at{};  // Only its place lasts.
    std::string message{};
};

struct HostSupply {
    const ShaderHost* host = nullptr;  // Null for plain GLSL that draws a mesh.
    /// Ends the note "this is read as code for HOST, which supplies …".
    std::string summary{};
    std::vector<HostRemark> remarks{};
    /// It applies even to a text that `runsAsWritten`, which would draw nothing of use without it.
    bool amendsWhatRuns = false;
    StageSupply fragment{};
    StageSupply vertex{};           // For one that the author wrote.
    bool holdsVertexStage = false;  // The fragment stage's file is that one's too.
    /// It starts as the host's own. Every other host's names for the camera are added afterwards.
    std::vector<HostUniform> uniforms{};
    std::set<std::string> names{};  // Keeps those names of `uniforms` that came from the text.
    /// By name, for the uniforms and inputs whose comments have no annotation.
    std::map<std::string, Annotation> annotations{};
    Annotation otherImages{};    // For each `sampler2D` that still has no image.
    bool topRowFirst = false;    // As in Annotation, for every sampler.
    bool hasBackbuffer = false;  // See kBackbufferPass.
    bool ignoresAlpha = false;   // The `ending` sets it to 1.
    /// The name in `Sources` of what `#include <name>` reads, unless it is one of our own library.
    std::string (*libraryFile)(std::string_view name) = nullptr;
    /// So an `#include` may name its file without quotes, and a file may be a script's module.
    bool hasBundler = false;
    bool unrollsLoops = false;  // So a loop's counter may pick a sampler.

    /// The host's own vertex stage, in GLSL ES or WGSL, for a fragment shader that comes alone. The
    /// inputs that it does not feed are stand-ins.
    std::string vertexStage{};
    /// Without that, one is fitted if the author asks for a mesh. With this, one is also fitted if
    /// the fragment shader needs more of a surface than its texture coordinates.
    bool drawsMeshes = false;
    bool feedsCamera = false;  // To a member of one of the vertex stage's uniforms.

    // What is drawn where no pragma says.
    std::string_view mesh{};  // One of kBuiltinMeshes. If empty, the vertex stage suggests one.
    std::optional<Primitive> primitive{};
    Culling culling = Culling::None;
    bool turnsTexCoords = false;  // As in DrawCall.
};

[[nodiscard]] Diagnostic noteOfHost(const ShaderHost& host, const std::string& summary);

/// A built-in image in the place of what `replaces` names, such as "the canvas".
[[nodiscard]] Annotation standInImage(std::string image, std::string replaces,
                                      std::vector<std::string> options);

struct StandInValue {
    std::string_view name;
    std::vector<double> numbers;
};
/// Gives uniforms values that the host would have fed, and names them in `summary`.
void supplyStandIns(const HostClues& clues, std::initializer_list<StandInValue> values,
                    HostSupply& supply);

}  // namespace deferred
}  // namespace fragscope
