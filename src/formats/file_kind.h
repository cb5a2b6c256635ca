#pragma once

// The one place that says what a file is meant as. It looks only at a name and bytes, and reads no
// more of them than it takes to tell, so a file of any kind may still turn out to be damaged.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "hosts/imported_shader.h"
#include "program/source.h"

namespace fragscope {

enum class FileKind : std::uint8_t {
    Drafts,       // All of a browser's drafts.
    SavedShader,  // A `.fragscope.json`.
    ShadertoyExport,
    Script,     // JavaScript or a page, with a material or a shader in it.
    Graph,      // Any other JSON object, or any other file that is named as JSON.
    OtherJson,  // A list, which is none of ours.
    Shader,     // With `main`, or with what a host takes in its place.
    /// Text with no entry point that is not named as an include: a shader that lacks it by mistake.
    ShaderWithoutMain,
    VertexStage,  // By its text, or else by its name.
    Include,      // Named `.glsl` or `.gdshaderinc`, with no entry point.
    Image,        // Also in a format that the decoder will refuse.
    Mesh,         // Named `.obj`, `.gltf` or `.glb`.
    /// A glTF file's buffer or an OBJ file's materials. Only the files around it tell that.
    MeshCompanion,
    Utf16Text,
    Binary,
};

/// `name` may be a path, or empty for pasted text.
[[nodiscard]] FileKind fileKindOf(std::string_view name, std::string_view bytes);

/// The shader inside a ShadertoyExport or a Script. Nothing for any other kind.
[[nodiscard]] std::optional<ImportedShader> importShader(std::string_view name,
                                                         std::string_view text);

/// Which of several files that came together is the one to open. The rest go with it, as includes,
/// a vertex stage and images. None if they can only go with a shader that is already open.
[[nodiscard]] std::optional<std::size_t> mainFileAmong(std::span<const FileKind> kinds);

/// The most that a file of this kind may have. Its first kilobyte is enough to tell the kinds that
/// may be large.
[[nodiscard]] std::size_t maxFileBytes(FileKind kind);

enum class ImageFormat : std::uint8_t { Other, Png, Jpeg, Volume };  // The last is Shadertoy's.

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";

[[nodiscard]] ImageFormat imageFormatOf(std::string_view bytes);

}  // namespace fragscope
