#include "wgsl/type_names.h"

#include <algorithm>
#include <map>

#include "wgsl/textures.h"

namespace fragscope::wgsl {
namespace {

const std::map<std::string, BasicName, std::less<>>& basicNames() {
    static const auto kNames = [] {
        using enum Number;
        std::map<std::string, BasicName, std::less<>> names;
        for (const Number number : {Bool, I32, U32, F32, F16})
            names[ValueType::of(number).name()] = {.number = number};
        for (int rows = 2; rows <= 4; ++rows) {
            for (int columns = 1; columns <= 4; ++columns) {
                for (const Number number : {F32, F16, I32, U32}) {
                    if (columns > 1 && !isFloat(number)) break;
                    const std::string name = ValueType::of(number, rows, columns).name();
                    names[name] = {rows, columns, number};
                    names[name.substr(0, name.size() - 1)] = {rows, columns};
                }
            }
        }
        return names;
    }();
    return kNames;
}

}  // namespace

std::optional<BasicName> readBasicName(std::string_view name) {
    const auto found = basicNames().find(name);
    return found == basicNames().end() ? std::nullopt : std::optional(found->second);
}

bool isPredeclaredType(std::string_view name) {
    return name == "array" || name == "ptr" || readBasicName(name) ||
           std::ranges::binary_search(textureTypeNames(), name);
}

std::span<const std::string> predeclaredTypeNames() {
    static const auto kNames = [] {
        std::vector<std::string> names{"array", "ptr"};
        for (const auto& entry : basicNames()) names.push_back(entry.first);
        return names;
    }();
    return kNames;
}

}  // namespace fragscope::wgsl
