#include "api/file_sorting.h"

#include <algorithm>

#include "program/draw_call.h"

namespace fragscope::api {
namespace {

std::optional<std::string> refusalOfFile(const FileStart& file, FileKind kind) {
    const std::string name = "`" + file.name + "`";
    if (const std::size_t most = maxFileBytes(kind); file.size > static_cast<double>(most))
        return name + " is larger than " + std::to_string(most >> 20U) + " MiB.";
    if (kind == FileKind::Utf16Text) return name + " is saved as UTF-16. Save it as UTF-8.";
    if (kind == FileKind::Binary)
        return name + " is neither a shader, an image, nor an OBJ or glTF mesh.";
    if (kind == FileKind::OtherJson)
        return name + " is JSON, but no Shadertoy export and nothing saved from here.";
    return {};
}

}  // namespace

SortedFiles sortedFiles(const SortFiles& request) {
    SortedFiles sorted;
    std::vector<FileKind> roles;
    const bool hasMesh = std::ranges::any_of(request.files, isMeshName, &FileStart::name);
    for (const FileStart& file : request.files) {
        const std::vector<std::uint8_t>& bytes = file.start.data;
        FileKind kind =
            fileKindOf(file.name, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
        if ((hasMesh || file.spokenFor) && kind != FileKind::Image &&
            (isNamed(file.name, ".bin") || isNamed(file.name, ".mtl"))) {
            kind = FileKind::MeshCompanion;
        }
        sorted.kinds.push_back(kind);
        roles.push_back(file.spokenFor ? FileKind::Include : kind);
        if (!sorted.refusal) sorted.refusal = refusalOfFile(file, kind);
    }
    sorted.main = mainFileAmong(roles);
    return sorted;
}

}  // namespace fragscope::api
