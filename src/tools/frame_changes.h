#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "tools/tool_view.h"

namespace fragscope {

/// The pixels whose colours are over 1/255 apart in two versions.
struct FrameChanges {
    std::shared_ptr<const Overlay> tint;  // Null if either could not be drawn whole.
    std::uint32_t count = 0;
    std::optional<Pixel> largest{};
};

inline namespace deferred {

[[nodiscard]] FrameChanges changesBetween(const Raster& now, const Raster& before,
                                          bool ignoresAlpha);

}  // namespace deferred
}  // namespace fragscope
