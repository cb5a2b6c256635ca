#pragma once

// The images that have a name and no file.

#include "draw/texture.h"

namespace fragscope {

struct BuiltinImage {
    const char* name;
    Image (*make)(std::string_view name);
    SamplerShape shape = SamplerShape::Flat;  // Of the sampler that it is meant for.
};

[[nodiscard]] std::span<const BuiltinImage> builtinImages();
/// Null if there is none.
[[nodiscard]] const BuiltinImage* findBuiltinImage(std::string_view name);
[[nodiscard]] inline bool isBuiltinImage(std::string_view name) {
    return findBuiltinImage(name) != nullptr;
}
/// The two that a page's core can make by itself.
[[nodiscard]] inline bool isBasicImage(std::string_view name) {
    return name == "noise" || name == "checker";
}
/// The others, which deferred code makes: see draw/stand_ins.h.
[[nodiscard]] inline bool isStandIn(std::string_view name) {
    return isBuiltinImage(name) && !isBasicImage(name);
}

/// Null unless `isBuiltinImage`. It is ordinary: a cube map or a volume comes as a strip.
[[nodiscard]] std::shared_ptr<const TextureImage> builtinImage(std::string_view name);

/// White noise in four channels. Green and alpha repeat red and blue (37, 17) texels further on.
[[nodiscard]] Image noiseImage(int side);

}  // namespace fragscope
