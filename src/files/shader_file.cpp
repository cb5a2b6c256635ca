#include "files/shader_file.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "draw/builtin_images.h"
#include "draw/image_fit.h"
#include "files/capture_file.h"
#include "files/disk.h"
#include "files/image_file.h"
#include "formats/saved_shader.h"
#include "formats/stage_pairs.h"
#include "graph/generate.h"
#include "graph/graph_json.h"
#include "languages/check.h"
#include "languages/check_passes.h"
#include "meshes/read_mesh.h"
#include "program/limits.h"

namespace fragscope {
namespace {

/// Well past the limit on source, which is for the checker to report. JSON wraps its source.
constexpr std::size_t kMaxShaderFileBytes = std::size_t{16} * kMaxSourceBytes;

/// The top of a Godot project is the nearest folder above the shader that has such a file.
std::string placeOnDisk(const std::string& name, const std::string& shader) {
    if (!name.starts_with(kProjectRoot)) return name;
    std::error_code failure;
    std::filesystem::path folder = std::filesystem::absolute(shader, failure);
    while (folder.has_relative_path()) {
        folder = folder.parent_path();
        const std::filesystem::path path = folder / name.substr(kProjectRoot.size());
        if (std::filesystem::exists(path, failure)) return path.string();
    }
    return name;
}

/// Returns whether it found any.
bool addMissingFiles(LoadedShader& loaded) {
    bool found = false;
    for (const std::string& name : loaded.checked.missingFiles) {
        if (std::ranges::find(loaded.paths, name) != loaded.paths.end()) continue;
        loaded.paths.push_back(name);
        const std::string path = placeOnDisk(name, loaded.sources.main);
        if (path != name) loaded.paths.push_back(path);
        FileContents file = readFile(path, kMaxSourceBytes + 1);
        if (!file.failure.empty()) continue;
        const bool overLimit = file.bytes.size() > kMaxSourceBytes;
        loaded.sources.files[name] = std::move(file.bytes);
        found = true;
        if (overLimit) break;
    }
    return found;
}

using LoadedImages = std::map<std::string, LoadedImage>;
using FileBytes = std::map<std::string, std::string>;

/// Gives each sampler the image that its annotation names, adding it to `images` if it is on disk.
Inputs bindImages(Checked& checked, LoadedImages& images, LoadedShader& loaded) {
    const Shader& shader = *checked.shader;
    Inputs inputs = defaultInputs(shader);
    for (const Uniform& uniform : shader.uniforms) {
        const std::string path = annotatedImage(shader, uniform);
        if (path.empty() || isLiveImage(path) || (isBuiltinImage(path) && !images.contains(path)))
            continue;
        const auto [image, isNew] = images.try_emplace(path);
        if (isNew && loaded.kind == FileKind::SavedShader) {
            image->second.failure = "the file holds no image `" + printable(path) + "`";
        } else if (isNew) {
            image->second = loadImage(path);
            loaded.paths.push_back(path);
        }
        if (image->second.image) {
            const std::shared_ptr<const TextureImage> fitted =
                fitImage(image->second.image, uniform.type.sampler, annotatedSampling(uniform));
            for (std::uint32_t i = 0; i < uniform.type.scalarCount(); ++i)
                inputs.textures[inputs.uniforms[uniform.offset + i]].image = fitted;
            continue;
        }
        const Span span = uniform.variable->span;
        const bool declared = shader.files[span.file].role() == FileRole::Author;
        checked.diagnostics.push_back(
            {.severity = Severity::Warning,
             .span = declared ? span : Span{},
             .message = image->second.failure + "; `" + uniform.name + "` reads (0, 0, 0, 1)",
             .sampler = samplerKey(shader, uniform.name)});
    }
    return inputs;
}

/// Reads it and what it includes, apart from the shader, which may be barred from the disk. Returns
/// why not, if it could not.
std::string addVertexStage(const std::string& path, LoadedShader& loaded) {
    FileContents file = readFile(path, kMaxSourceBytes + 1);
    if (!file.failure.empty()) return file.failure;
    LoadedShader stage{.sources = {path, {{path, std::move(file.bytes)}}}, .paths = {path}};
    do {
        stage.checked = check(stage.sources);
    } while (addMissingFiles(stage));
    for (auto& [name, text] : stage.sources.files) loaded.sources.files[name] = std::move(text);
    loaded.paths.insert(loaded.paths.end(), stage.paths.begin(), stage.paths.end());
    loaded.sources.vertex = path;
    return {};
}

/// `held` is what a saved shader holds, and null for the disk.
MeshFile loadMesh(const std::string& path, const FileBytes* held, LoadedShader& loaded) {
    std::string failure = "is missing";
    const auto read = [&](const std::string& name) -> std::optional<std::string> {
        if (held) return held->contains(name) ? std::optional(held->at(name)) : std::nullopt;
        loaded.paths.push_back(name);
        FileContents file = readFile(name, kMaxMeshBytes + 1);
        if (file.failure.empty()) return std::move(file.bytes);
        failure = "cannot be read" + file.failure.substr(file.failure.rfind(':'));
        return std::nullopt;
    };
    const std::optional<std::string> bytes = read(path);
    if (!bytes) return {.refusal = failure};
    return isCaptureName(path) ? readCaptureFile(*bytes) : readMesh(path, *bytes, read);
}

/// Refuses each pass whose mesh cannot be drawn.
void bindMeshes(const FileBytes& held, LoadedShader& loaded) {
    const auto files = std::make_shared<MeshFiles>();
    loaded.meshes = files;
    MeshStore store;
    store.setFiles(files);
    for (CheckedPass& pass : loaded.passes) {
        const DrawCall& call = pass.checked.shader->draw;
        const bool isOnDisk =
            loaded.kind != FileKind::SavedShader || call.mesh == loaded.sources.mesh;
        if (isMeshName(call.mesh) && !files->contains(call.mesh))
            (*files)[call.mesh] = loadMesh(call.mesh, isOnDisk ? nullptr : &held, loaded);
        loaded.inputs.mesh = store.meshFor(call);
        for (Diagnostic& finding : store.findingsOn(call)) {
            if (finding.severity == Severity::Error) pass.checked.shader.reset();
            pass.checked.diagnostics.push_back(std::move(finding));
        }
    }
}

/// An error in one draw's shaders leaves the others to look at.
void bindCaptures(const FileBytes& held, LoadedShader& loaded) {
    MeshFiles files;
    for (const auto& [name, bytes] : held) {
        if (isCaptureName(name)) files[name] = readCaptureFile(bytes);
    }
    if (!files.empty()) loaded.meshes = std::make_shared<MeshFiles>(std::move(files));
}

/// Puts GLSL in the place of a main file that is JSON or a script. Returns why not, if it could
/// not.
std::string turnIntoGlsl(FileKind kind, LoadedShader& loaded) {
    std::string& text = loaded.sources.files[loaded.sources.main];
    if (kind == FileKind::Drafts) {
        return "it holds all of a browser's drafts; open it in the playground, and export one as a "
               "file";
    }
    if (kind == FileKind::SavedShader) return "it is damaged: its `main` is another saved shader";
    if (std::optional<ImportedShader> imported = importShader(loaded.sources.main, text)) {
        loaded.sources = std::move(imported->sources);
        return imported->error;
    }
    // Whatever else it is, the checker can say what is wrong with it as GLSL.
    if (kind != FileKind::Graph) return {};
    ParsedGraph parsed = parseGraph(text);
    if (!parsed.graph) return printable(parsed.failure);
    GraphCode code = generateCode(*parsed.graph, GraphPurpose::Export);
    loaded.graph = std::move(parsed.graph);
    loaded.graphFaults = std::move(code.faults);
    text = std::move(code.source);
    return {};
}

/// Fills in the sources, and what else a saved shader holds. Returns why not, if it could not.
std::string unpack(const std::string& path, std::string bytes, LoadedImages& images,
                   FileBytes& held, LoadedShader& loaded) {
    if (loaded.kind != FileKind::SavedShader) {
        loaded.sources.main = path;
        loaded.sources.files[path] = std::move(bytes);
        return turnIntoGlsl(loaded.kind, loaded);
    }
    SavedShader saved = readSavedShader(bytes);
    if (!saved.failure.empty()) return saved.failure;
    loaded.sources = std::move(saved.sources);
    loaded.state = std::move(saved.state);
    held = std::move(saved.images);
    for (const auto& [name, file] : held) {
        if (!isMeshName(name)) images[name] = loadImage(name, file);
    }
    const std::string& main = loaded.sources.main;
    return turnIntoGlsl(fileKindOf(main, loaded.sources.files[main]), loaded);
}

/// The file beside `path` that is named as its other stage, and is one.
std::optional<std::string> otherStageBeside(const std::string& path, const std::string& text,
                                            FileKind own) {
    const bool isVertex = own == FileKind::VertexStage;
    for (const std::string& name : namesOfOtherStage(path)) {
        const FileContents other = readFile(name, kMaxSourceBytes + 1);
        if (!other.failure.empty() || fileKindOf(name, other.bytes) !=
                                          (isVertex ? FileKind::Shader : FileKind::VertexStage)) {
            continue;
        }
        // One that names its vertex stage is no less the partner of that file.
        if (isVertex || fitOfStages(text, other.bytes) == StageFit::Matching) return name;
    }
    return {};
}

/// It is not taken unasked, since the shader ran without it in earlier releases.
void mentionVertexStage(const std::string& path, LoadedShader& loaded) {
    if (loaded.kind != FileKind::Shader || loaded.sources.vertex || loaded.graph) return;
    const auto vertex = otherStageBeside(path, loaded.sources.files[path], loaded.kind);
    if (!vertex) return;
    loaded.checked.diagnostics.push_back(
        {Severity::Note,
         {},
         "`" + printable(*vertex) +
             "` seems to be its vertex shader, and is not in use; open that "
             "file, or name it with --vertex or '#pragma fragscope vertex'"});
}

}  // namespace

LoadedShader loadShader(const std::string& path, const DrawFiles& draw) {
    FileContents file = readFile(path, [&](std::string_view start) {
        const FileKind kind = fileKindOf(path, start);
        // One byte more lets its reader see that it is over the limit.
        return kind == FileKind::SavedShader ? maxFileBytes(kind) + 1 : kMaxShaderFileBytes;
    });
    LoadedShader loaded{
        .failure = file.failure, .kind = fileKindOf(path, file.bytes), .paths = {path}};
    if (!loaded.failure.empty()) return loaded;

    if (loaded.kind == FileKind::VertexStage && !draw.vertex) {
        if (const auto fragment = otherStageBeside(path, file.bytes, loaded.kind))
            return loadShader(*fragment, {path, draw.mesh});
    }

    LoadedImages images;
    FileBytes held;
    if (const std::string why = unpack(path, std::move(file.bytes), images, held, loaded);
        !why.empty()) {
        loaded.failure = "cannot use `" + path + "`: " + why;
        return loaded;
    }
    if (draw.vertex) loaded.failure = addVertexStage(*draw.vertex, loaded);
    if (!loaded.failure.empty()) return loaded;
    loaded.sources.mesh = draw.mesh;
    do {
        loaded.passes = checkPasses(loaded.sources);
        loaded.checked = mergePasses(loaded.passes, loaded.passes.size() - 1);
    } while (loaded.kind != FileKind::SavedShader && addMissingFiles(loaded));
    if (loaded.checked.shader) {
        for (CheckedPass& pass : loaded.passes)
            loaded.inputs = bindImages(pass.checked, images, loaded);
        bindMeshes(held, loaded);
        loaded.checked = mergePasses(loaded.passes, loaded.passes.size() - 1);
    } else {
        bindCaptures(held, loaded);
    }
    mentionVertexStage(path, loaded);
    for (const auto& [name, image] : images) {
        if (image.image) loaded.images[name] = image.image;
        if (!image.refusal.empty()) loaded.refusedImages[name] = image.refusal;
    }
    return loaded;
}

}  // namespace fragscope
