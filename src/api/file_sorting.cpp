#include "api/file_sorting.h"

#include <algorithm>

#include "glsl/text_sort.h"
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

std::string_view textOfStart(const FileStart& file) {
    return {reinterpret_cast<const char*>(file.start.data.data()), file.start.data.size()};
}

/// Of several, one whose name goes with the main file's is best, and then one whose varyings do.
std::optional<std::uint32_t> vertexAmong(const std::vector<FileStart>& files,
                                         const SortedFiles& sorted) {
    const FileStart& main = files[*sorted.main];
    const std::vector<std::string> names = namesOfOtherStage(main.name);
    std::optional<std::uint32_t> best;
    int bestRank = 0;
    for (std::uint32_t i = 0; i < files.size(); ++i) {
        if (sorted.kinds[i] != FileKind::VertexStage) continue;
        const StageFit fit = fitOfStages(textOfStart(main), textOfStart(files[i]));
        if (fit == StageFit::None) return {};
        const int rank = std::ranges::count(names, files[i].name) > 0 ? 3
                         : fit == StageFit::Matching                  ? 2
                                                                      : 1;
        if (rank > bestRank) best = i;
        bestRank = std::max(bestRank, rank);
    }
    return best;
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
    if (sorted.main && roles[*sorted.main] == FileKind::Shader)
        sorted.vertex = vertexAmong(request.files, sorted);
    if (roles.size() == 1 && roles[0] != FileKind::Shader && !sorted.refusal) {
        std::string verdict = sortOfText(textOfStart(request.files[0])).verdict;
        if (!verdict.empty()) sorted.verdict = std::move(verdict);
    }
    return sorted;
}

}  // namespace fragscope::api
