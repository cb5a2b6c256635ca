#pragma once

// Shadertoy's stock media, which are not ours to ship, and the built-in image for each.

#include <optional>
#include <string>
#include <string_view>

#include "program/type.h"

namespace fragscope {

struct StockMedium {
    std::string standIn;
    std::string replaces;  // "Shadertoy's Wood"
    SamplerShape shape = SamplerShape::Flat;
    bool oneChannel = false;
    bool flips = true;  // Whether Shadertoy's VFlip does anything to it.
};

inline namespace deferred {

/// For an input of this kind, such as `texture` or `mic`, by its file's path or else its id. One
/// that is not stock gets the usual stand-in of its kind. None for a buffer or the keyboard.
[[nodiscard]] std::optional<StockMedium> standInFor(std::string_view kind, std::string_view path,
                                                    std::string_view id);

struct StockFile {
    std::string standIn;
    std::optional<int> face;  // Of a cube map, which is six files.
};

/// None unless the file is named as Shadertoy names one of its images or volumes.
[[nodiscard]] std::optional<StockFile> stockFileNamed(std::string_view path);

}  // namespace deferred
}  // namespace fragscope
