#pragma once

// What the files that a reader drops or pastes are. The page and the workbench both answer it.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/message.h"
#include "formats/file_kind.h"
#include "formats/stage_pairs.h"

namespace fragscope::api {

/// So much of a file is enough to tell its kind: more than any source may have.
inline constexpr std::uint32_t kFileStartBytes = 2U << 20U;

struct FileStart {
    std::string name;  // Empty for pasted text.
    double size = 0;   // Of the whole file, in bytes.
    Bytes start;
    bool spokenFor = false;  // The open shader names it, so it is no shader of its own.
};

struct SortFiles {
    std::vector<FileStart> files;
};

struct SortedFiles {
    std::vector<FileKind> kinds;
    std::optional<std::uint32_t> main;   // The one to open, as `mainFileAmong` has it.
    std::optional<std::string> refusal;  // A sentence about the first file that nothing can use.
    /// The vertex stage for `main`, which does not name it yet.
    std::optional<std::uint32_t> vertex;
    /// Of a text that comes alone and is no shader: "is HLSL; …".
    std::optional<std::string> verdict;
};

struct FitOfStages {
    std::string fragment;
    std::string vertex;
};

[[nodiscard]] SortedFiles sortedFiles(const SortFiles& request);

template <typename Subject>
[[nodiscard]] SortedFiles sortFiles(const Subject& /*subject*/, const SortFiles& request) {
    return sortedFiles(request);
}

template <typename Subject>
[[nodiscard]] StageFit fitStages(const Subject& /*subject*/, const FitOfStages& request) {
    return fitOfStages(request.fragment, request.vertex);
}

}  // namespace fragscope::api
