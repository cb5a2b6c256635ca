// Every host and every tutorial spells the same five attributes in its own way.

#include <array>
#include <cctype>

#include "hosts/hosts.h"

namespace fragscope {
namespace {

constexpr auto kAttributePrefixes =
    std::to_array<std::string_view>({"", "a", "in", "i", "v", "attr", "attrib", "gl"});
constexpr auto kAttributeMiddles = std::to_array<std::string_view>({"", "vertex", "vert"});
constexpr auto kAttributeSpellings = std::to_array<std::array<std::string_view, 2>>({
    {"position", "position"},
    {"pos", "position"},
    {"positionmodelspace", "position"},
    {"vertex", "position"},
    {"normal", "normal"},
    {"norm", "normal"},
    {"normalmodelspace", "normal"},
    {"uv", "uv"},
    {"texcoord", "uv"},
    {"texcoords", "uv"},
    {"texturecoord", "uv"},
    {"multitexcoord", "uv"},
    {"tex", "uv"},
    {"color", "color"},
    {"colour", "color"},
    {"tangent", "tangent"},
});

}  // namespace

std::string_view attributeNamed(std::string_view input) {
    std::string plain;
    for (const unsigned char letter : input) {
        if (letter != '_') plain += static_cast<char>(std::tolower(letter));
    }
    if (plain.ends_with('0')) plain.pop_back();
    for (const auto& [spelling, attribute] : kAttributeSpellings) {
        for (const std::string_view prefix : kAttributePrefixes) {
            for (const std::string_view middle : kAttributeMiddles) {
                if (plain == std::string(prefix).append(middle).append(spelling)) return attribute;
            }
        }
    }
    return {};
}

}  // namespace fragscope
