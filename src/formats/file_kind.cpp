#include "formats/file_kind.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "formats/stage_pairs.h"
#include "glsl/text_sort.h"
#include "hosts/hosts.h"
#include "hosts/shadertoy_export.h"
#include "hosts/three_script.h"
#include "program/draw_call.h"

namespace fragscope {
namespace {

constexpr auto kImageEndings =
    std::to_array<std::string_view>({".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp",
                                     ".svg", ".tif", ".tiff", ".heic", ".ico"});

constexpr auto kScriptEndings =
    std::to_array<std::string_view>({".js", ".jsx", ".mjs", ".ts", ".tsx"});

std::string_view afterBlanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
}

bool hasFirstMember(std::string_view json, std::string_view quotedKey) {
    return json.starts_with('{') && afterBlanks(json.substr(1)).starts_with(quotedKey);
}

/// Whether an entry point's name stands before a bracket, or a function is marked as one in WGSL's
/// way. Macros and comments are not looked into.
bool mentionsEntry(std::string_view text) {
    if (text.find("@fragment") != text.npos) return true;
    const auto isInName = [](unsigned char byte) { return byte == '_' || std::isalnum(byte) != 0; };
    while (!text.empty()) {
        const std::size_t length = std::ranges::find_if_not(text, isInName) - text.begin();
        if (isEntryName(text.substr(0, length)) &&
            afterBlanks(text.substr(length)).starts_with('(')) {
            return true;
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return false;
}

/// The text goes before the name, which may well be `.glsl` for either stage.
std::optional<FileKind> stageKindOf(std::string_view name, std::string_view text) {
    const TextSort sort = sortOfText(text);
    if (sort.isVertexStage || (isNamedAsVertexStage(name) && !sort.isFragmentStage))
        return FileKind::VertexStage;
    return sort.needsNoMain || mentionsEntry(text) ? std::optional(FileKind::Shader) : std::nullopt;
}

std::optional<FileKind> jsonKindOf(std::string_view name, std::string_view bytes) {
    const std::string_view text = afterBlanks(withoutByteOrderMark(bytes));
    if (hasFirstMember(text, "\"fragscopeDrafts\"")) return FileKind::Drafts;
    if (hasFirstMember(text, "\"fragscope\"")) return FileKind::SavedShader;
    if (isShadertoyExport(text)) return FileKind::ShadertoyExport;
    // A formatter may have sorted its members, or its start may be damaged.
    if (isNamed(name, ".fragscope.json") && text.find("\"nodes\"") == text.npos) {
        return FileKind::SavedShader;
    }
    if (isNamed(name, ".json") || text.starts_with('{')) return FileKind::Graph;
    return text.starts_with('[') && !mentionsEntry(text) ? std::optional(FileKind::OtherJson)
                                                         : std::nullopt;
}

}  // namespace

FileKind fileKindOf(std::string_view name, std::string_view bytes) {
    if (isMeshName(name)) return FileKind::Mesh;
    if (imageFormatOf(bytes) != ImageFormat::Other) return FileKind::Image;
    if (isUtf16(bytes)) return FileKind::Utf16Text;
    const std::optional<FileKind> json = jsonKindOf(name, bytes);
    // A material's settings, copied by themselves, start as JSON does.
    if (json && (json != FileKind::Graph || isNamed(name, ".json"))) return *json;
    const auto endsName = [&](std::string_view ending) { return isNamed(name, ending); };
    if (std::ranges::any_of(kScriptEndings, endsName) || isShaderScript(bytes))
        return FileKind::Script;
    if (json) return *json;

    const bool isText = bytes.find('\0') == bytes.npos;
    if (const std::optional<FileKind> stage = isText ? stageKindOf(name, bytes) : std::nullopt)
        return *stage;
    if (std::ranges::any_of(kImageEndings, endsName)) return FileKind::Image;
    if (!isText) return FileKind::Binary;
    return isNamed(name, ".glsl") || isNamed(name, ".gdshaderinc") ? FileKind::Include
                                                                   : FileKind::ShaderWithoutMain;
}

std::optional<ImportedShader> importShader(std::string_view name, std::string_view text) {
    const FileKind kind = fileKindOf(name, text);
    if (kind == FileKind::ShadertoyExport) return importShadertoy(text);
    return kind == FileKind::Script ? std::optional(importScript(name, text)) : std::nullopt;
}

std::optional<std::size_t> mainFileAmong(std::span<const FileKind> kinds) {
    using enum FileKind;
    for (const FileKind wanted :
         {Drafts, SavedShader, ShadertoyExport, Graph, Script, Shader, ShaderWithoutMain}) {
        const auto found = std::ranges::find(kinds, wanted);
        if (found != kinds.end()) return found - kinds.begin();
    }
    return std::nullopt;
}

std::size_t maxFileBytes(FileKind kind) {
    if (kind == FileKind::Mesh || kind == FileKind::MeshCompanion) return kMaxMeshBytes;
    // These two hold many other files. Browsers make no string much longer.
    const bool holdsOthers = kind == FileKind::Drafts || kind == FileKind::SavedShader;
    return std::size_t{holdsOthers ? 500U : 64U} << 20U;
}

ImageFormat imageFormatOf(std::string_view bytes) {
    if (bytes.starts_with(kPngSignature)) return ImageFormat::Png;
    // No text has a zero for the high byte of the width.
    if (bytes.size() >= 8 && bytes.starts_with("BIN") && bytes[7] == 0) return ImageFormat::Volume;
    return bytes.starts_with("\xFF\xD8\xFF") ? ImageFormat::Jpeg : ImageFormat::Other;
}

}  // namespace fragscope
