#include "meshes/gltf_faults.h"

#include <cstring>
#include <set>

#include "json/parse.h"
#include "meshes/reading.h"
#include "program/words.h"

namespace fragscope {
namespace {

using Json = nlohmann::json;

/// Where one part of a file names others by their place in a list.
struct GltfReference {
    std::array<const char*, 3> path;
    const char* list;
};

constexpr auto kGltfReferences = std::to_array<GltfReference>({
    {{"scene"}, "scenes"},
    {{"scenes", "nodes"}, "nodes"},
    {{"nodes", "children"}, "nodes"},
    {{"nodes", "mesh"}, "meshes"},
    {{"meshes", "primitives", "attributes"}, "accessors"},
    {{"meshes", "primitives", "indices"}, "accessors"},
    {{"meshes", "primitives", "material"}, "materials"},
    {{"accessors", "bufferView"}, "bufferViews"},
    {{"bufferViews", "buffer"}, "buffers"},
});

/// Each step of the path may lead to a list, and the last also to an object of numbers.
std::vector<double> numbersAlong(const Json& file, const std::array<const char*, 3>& path) {
    std::vector<const Json*> reached{&file};
    for (const char* key : path) {
        if (!key) break;
        std::vector<const Json*> next;
        for (const Json* object : reached) {
            const Json* member = memberOf(*object, key);
            if (!member) continue;
            for (const Json& each : *member) next.push_back(&each);
        }
        reached = std::move(next);
    }
    std::vector<double> numbers;
    for (const Json* each : reached) {
        if (each->is_number()) numbers.push_back(each->get<double>());
    }
    return numbers;
}

std::string otherGltfVersion(const std::string& version) {
    return "is of version " + quotedPart(version) + "; export it as glTF 2.0";
}

std::string causeAmongParts(const Json& file) {
    const auto text = [](double number) { return textOfNumbers({number}); };
    for (const auto& [path, list] : kGltfReferences) {
        const Json* parts = memberOf(file, list);
        const std::size_t count = parts ? parts->size() : 0;
        for (const double index : numbersAlong(file, path)) {
            if (index < 0 || index >= static_cast<double>(count))
                return "the index " + text(index) + " is outside its " + std::to_string(count) +
                       " `" + list + "`";
        }
    }
    const std::vector<double> roots = numbersAlong(file, {"scenes", "nodes"});
    std::set<double> placed(roots.begin(), roots.end());
    for (const double child : numbersAlong(file, {"nodes", "children"})) {
        if (!placed.insert(child).second)
            return "node " + text(child) + " is in a cycle, or has two parents";
    }
    return "some part of its JSON has the wrong type, or is missing";
}

}  // namespace

std::string refusalOfUnparsedGltf(std::string_view bytes) {
    if (bytes.starts_with("glTF")) {
        // The magic word, the version and the length; then the length and type of the JSON.
        std::array<std::uint32_t, 5> header{};
        if (bytes.size() < sizeof header) return damagedMesh("it was cut short");
        std::memcpy(header.data(), bytes.data(), sizeof header);
        if (header[1] != 2) return otherGltfVersion(std::to_string(header[1]));
        if (header[2] > bytes.size() || header[3] > bytes.size() - sizeof header)
            return damagedMesh("it was cut short");
        bytes = bytes.substr(sizeof header, header[3]);
    } else if (const std::size_t first = bytes.find_first_not_of(" \t\r\n");
               first == bytes.npos || bytes[first] != '{') {
        return "is not a glTF file";
    }
    Json file;
    if (const JsonFault fault = parseJson(bytes, file)) return fault.text();
    const Json* asset = memberOf(file, "asset");
    const Json* version = asset ? memberOf(*asset, "version") : nullptr;
    if (version && version->is_string() && !version->get<std::string>().starts_with('2'))
        return otherGltfVersion(version->get<std::string>());
    return damagedMesh(causeAmongParts(file));
}

}  // namespace fragscope
