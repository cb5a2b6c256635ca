#include "tools/frame_changes.h"

#include <algorithm>

namespace fragscope {
inline namespace deferred {

FrameChanges changesBetween(const Raster& now, const Raster& before, bool ignoresAlpha) {
    constexpr std::array<std::uint8_t, 4> kTint{255, 196, 0, 130};
    if (now.values.empty() || now.values.size() != before.values.size()) return {};
    const int width = now.rect.width;
    Image tint{width, now.rect.height, std::vector<std::uint8_t>(4 * now.values.size())};
    FrameChanges changes;
    float widest = 0;
    for (std::size_t i = 0; i < now.values.size(); ++i) {
        const float gap = now.flags[i] == before.flags[i]
                              ? gapOnScreen(now.values[i], before.values[i], ignoresAlpha)
                              : 1;
        if (gap <= 1.0F / 255) continue;
        ++changes.count;
        std::ranges::copy(kTint, &tint.rgba[4 * i]);
        if (gap > widest)
            changes.largest = {static_cast<int>(i) % width, static_cast<int>(i) / width};
        widest = std::max(widest, gap);
    }
    changes.tint = std::make_shared<Overlay>(Overlay{std::move(tint)});
    return changes;
}

}  // namespace deferred
}  // namespace fragscope
