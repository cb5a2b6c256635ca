#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "program/source.h"

namespace fragscope::api {

/// As much of `Sources` as a script gives. The rest is for checks that the core makes itself.
struct SourceTexts {
    std::string main;
    std::map<std::string, std::string> files;
    std::optional<std::string> vertex{};
    std::optional<std::string> mesh{};
};

[[nodiscard]] inline Sources sourcesFrom(SourceTexts texts) {
    return {.main = std::move(texts.main),
            .files = std::move(texts.files),
            .vertex = std::move(texts.vertex),
            .mesh = std::move(texts.mesh)};
}

}  // namespace fragscope::api
