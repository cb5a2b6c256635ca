#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "draw/inputs.h"
#include "draw/mesh_store.h"
#include "formats/file_kind.h"
#include "graph/faults.h"
#include "program/pass.h"

namespace fragscope {

/// In place of what a shader's pragmas name. They are on disk even if the shader is a saved one.
struct DrawFiles {
    std::optional<std::string> vertex{};
    std::optional<std::string> mesh{};  // Or one of kBuiltinMeshes.
};

struct LoadedShader {
    /// Why nothing could be checked: the file is unreadable, or is JSON that holds no shader.
    std::string failure;
    /// A SavedShader holds all its files and images: no name in it, or in `state`, is a path.
    FileKind kind = FileKind::Shader;
    /// If the file is a node graph, or holds one. The sources are then its code, which with faults
    /// draws red.
    std::optional<Graph> graph;
    std::vector<GraphFault> graphFaults;
    Sources sources;
    std::map<std::string, std::string> state;  // What a figure saved with them, if it did.
    CheckedPasses passes;
    /// All of those together, with Image's shader. Its diagnostics include a warning for each
    /// `@texture` image that could not be read, and an error for a mesh that cannot be drawn.
    Checked checked;
    Inputs inputs;  // Image's defaults, with its mesh and images. Empty unless it compiled.
    /// Those that were read, by path. Of a SavedShader all of them, since `state` may name any.
    std::map<std::string, std::shared_ptr<const TextureImage>> images;
    std::map<std::string, std::string> refusedImages;  // Why the decoder would not take the others.
    std::shared_ptr<const MeshFiles> meshes;
    /// Every file that was asked for, found or not: when one changes, load again.
    std::vector<std::string> paths;
};

/// Reads GLSL, a graph, a Shadertoy export or a `.fragscope.json`, with the includes, the vertex
/// stage, the images and the meshes that it names, and checks it. A vertex shader opens the
/// fragment shader of the same name beside it.
[[nodiscard]] LoadedShader loadShader(const std::string& path, const DrawFiles& draw = {});

}  // namespace fragscope
