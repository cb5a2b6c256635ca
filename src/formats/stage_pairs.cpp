#include "formats/stage_pairs.h"

#include <algorithm>
#include <array>

#include "formats/file_kind.h"
#include "glsl/text_sort.h"

namespace fragscope {
inline namespace deferred {
namespace {

constexpr auto kVertexEndings =
    std::to_array<std::string_view>({".vert", ".vs", ".vsh", ".vertex", ".glslv", ".vertexshader",
                                     ".vert.glsl", ".vs.glsl", ".vertex.glsl"});

constexpr auto kStageWords = std::to_array<std::array<std::string_view, 2>>({
    {"vertex", "fragment"},
    {"Vertex", "Fragment"},
    {"vert", "frag"},
    {"Vert", "Frag"},
    {"vs", "fs"},
    {"glslv", "glslf"},
});

}  // namespace

StageFit fitOfStages(std::string_view fragment, std::string_view vertex) {
    const TextSort reader = sortOfText(fragment);
    if (!reader.takesVertexStage) return StageFit::None;
    const bool matches = !reader.varyings.empty() &&
                         std::ranges::includes(sortOfText(vertex).varyings, reader.varyings);
    return matches ? StageFit::Matching : StageFit::Possible;
}

bool isNamedAsVertexStage(std::string_view name) {
    return std::ranges::any_of(kVertexEndings,
                               [&](std::string_view ending) { return isNamed(name, ending); });
}

std::vector<std::string> namesOfOtherStage(std::string_view name) {
    const std::size_t start = name.find_last_of("/\\") + 1;
    std::vector<std::string> names;
    for (const auto& words : kStageWords) {
        for (std::size_t own = 0; own < words.size(); ++own) {
            const std::size_t at = name.rfind(words[own]);
            if (at == std::string_view::npos || at < start) continue;
            std::string other(name);
            names.push_back(other.replace(at, words[own].size(), words[1 - own]));
        }
    }
    return names;
}

}  // namespace deferred
}  // namespace fragscope
