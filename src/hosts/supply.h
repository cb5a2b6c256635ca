#pragma once

// What a host supplies to one shader. The host's `supply` fills it in, and a front end applies it.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "program/annotation.h"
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
};

struct HostSupply {
    const ShaderHost* host = nullptr;  // Null for plain GLSL that draws a mesh.
    /// Ends the note "this is read as code for HOST, which supplies …".
    std::string summary{};
    StageSupply fragment{};
    StageSupply vertex{};  // For one that the author wrote.
    /// It starts as the host's own. Every other host's names for the camera are added afterwards.
    std::vector<HostUniform> uniforms{};
    std::set<std::string> names{};  // Keeps those names of `uniforms` that came from the text.
    /// By name, for the uniforms and inputs whose comments have no annotation.
    std::map<std::string, Annotation> annotations{};
    /// The name in `Sources` of what `#include <name>` reads, unless it is one of our own library.
    std::string (*libraryFile)(std::string_view name) = nullptr;
    /// So an `#include` may name its file without quotes, and a file may be a script's module.
    bool hasBundler = false;
    bool unrollsLoops = false;  // So a loop's counter may pick a sampler.

    /// The host's own vertex stage, as plain GLSL ES, for a fragment shader that comes alone. The
    /// inputs that it does not feed are stand-ins.
    std::string vertexStage{};
    /// Without that, one is fitted if the author asks for a mesh. With this, one is also fitted if
    /// the fragment shader needs more of a surface than its texture coordinates.
    bool drawsMeshes = false;

    // What is drawn where no pragma says.
    std::string_view mesh{};  // One of kBuiltinMeshes. If empty, the vertex stage suggests one.
    std::optional<Primitive> primitive{};
    Culling culling = Culling::None;
};

}  // namespace deferred
}  // namespace fragscope
