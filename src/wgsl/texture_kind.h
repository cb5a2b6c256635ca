#pragma once

#include <string>

#include "program/type.h"

namespace fragscope::wgsl {

/// Which of WGSL's textures and samplers a type is.
struct TextureKind {
    SamplerKind read{};  // How a Program reads it. Of a sampler, only `shadow` counts.

    bool operator==(const TextureKind&) const = default;
};

}  // namespace fragscope::wgsl
