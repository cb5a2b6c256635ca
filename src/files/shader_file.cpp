#include "files/shader_file.h"

#include <algorithm>
#include <map>

#include "files/disk.h"
#include "files/image_file.h"
#include "glsl/check.h"
#include "graph/generate.h"
#include "graph/graph_json.h"
#include "hosts/shadertoy_export.h"
#include "program/limits.h"

namespace fragscope {
namespace {

/// Well past the limit on source, which is for the checker to report. JSON wraps its source.
constexpr std::size_t kMaxShaderFileBytes = std::size_t{16} * kMaxSourceBytes;

/// Returns whether it found any.
bool addMissingFiles(LoadedShader& loaded) {
    bool found = false;
    for (const std::string& name : loaded.checked.missingFiles) {
        if (std::ranges::find(loaded.paths, name) != loaded.paths.end()) continue;
        loaded.paths.push_back(name);
        FileContents file = readFile(name, kMaxSourceBytes + 1);
        if (!file.failure.empty()) continue;
        const bool overLimit = file.bytes.size() > kMaxSourceBytes;
        loaded.sources.files[name] = std::move(file.bytes);
        found = true;
        if (overLimit) break;
    }
    return found;
}

void addImages(LoadedShader& loaded) {
    const Shader& shader = *loaded.checked.shader;
    std::map<std::string, LoadedImage> images;
    for (const Uniform& uniform : shader.uniforms) {
        const std::string path = annotatedImage(shader, uniform);
        if (path.empty() || isBuiltinImage(path)) continue;
        const auto [image, isNew] = images.try_emplace(path);
        if (isNew) {
            image->second = loadImage(path);
            loaded.paths.push_back(path);
        }
        for (std::uint32_t i = 0; i < uniform.type.scalarCount(); ++i) {
            loaded.inputs.textures[loaded.inputs.uniforms[uniform.offset + i]].levels =
                image->second.levels;
        }
        if (image->second.levels) {
            loaded.images[path] = image->second.levels;
            continue;
        }
        if (!image->second.refusal.empty()) loaded.refusedImages[path] = image->second.refusal;
        const Span span = uniform.variable->span;
        const bool declared = shader.files[span.file].role() == FileRole::Author;
        loaded.checked.diagnostics.push_back(
            {.severity = Severity::Warning,
             .span = declared ? span : Span{},
             .message = image->second.failure + "; `" + uniform.name + "` reads (0, 0, 0, 1)",
             .sampler = uniform.name});
    }
}

void addGraph(const std::string& path, std::string_view json, LoadedShader& loaded) {
    ParsedGraph parsed = parseGraph(json);
    if (!parsed.graph) {
        loaded.failure = "cannot use `" + path + "`: " + printable(parsed.failure);
        return;
    }
    GraphCode code = generateCode(*parsed.graph, GraphPurpose::Export);
    loaded.graph = std::move(parsed.graph);
    loaded.graphFaults = std::move(code.faults);
    loaded.sources = {path, {{path, std::move(code.source)}}};
}

}  // namespace

LoadedShader loadShader(const std::string& path) {
    LoadedShader loaded{.paths = {path}};
    FileContents file = readFile(path, kMaxShaderFileBytes);
    loaded.failure = file.failure;
    if (isShadertoyExport(file.bytes)) {
        ShadertoyImport imported = importShadertoy(file.bytes);
        if (!imported.error.empty())
            loaded.failure = "cannot use `" + path + "`: " + imported.error;
        loaded.sources = std::move(imported.sources);
    } else if (loaded.failure.empty() && isGraphFile(path, file.bytes)) {
        addGraph(path, file.bytes, loaded);
    } else {
        loaded.sources = {path, {{path, std::move(file.bytes)}}};
    }
    if (!loaded.failure.empty()) return loaded;

    do {
        loaded.checked = check(loaded.sources);
    } while (addMissingFiles(loaded));
    if (loaded.checked.shader) {
        loaded.inputs = defaultInputs(*loaded.checked.shader);
        addImages(loaded);
    }
    return loaded;
}

}  // namespace fragscope
