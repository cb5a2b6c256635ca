#pragma once

#include <span>
#include <string_view>

namespace fragscope {

struct EmbeddedFile {
    std::string_view name;  // `fonts/…` or `lessons/…`
    std::string_view bytes;
};

[[nodiscard]] std::span<const EmbeddedFile> embeddedFiles();

}  // namespace fragscope
