// This file has only the one function, so that a module which defines its own links none of it.

#include "hosts/host_library.h"

#include <array>
#include <utility>

namespace fragscope {

std::optional<std::string_view> hostLibraryText(std::string_view name) {
    static constexpr auto kFiles = std::to_array<std::pair<std::string_view, std::string_view>>({
#include "three_chunks.inc"
    });
    for (const auto& [known, text] : kFiles) {
        if (known == name) return text;
    }
    return std::nullopt;
}

}  // namespace fragscope
