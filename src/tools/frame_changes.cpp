#include "tools/frame_changes.h"

#include <algorithm>
#include <cmath>

namespace fragscope {
inline namespace deferred {

FrameChanges changesBetween(const Raster& now, const Raster& before, bool ignoresAlpha) {
    constexpr std::array<std::uint8_t, 4> kTint{255, 196, 0, 130};
    if (now.values.empty() || now.values.size() != before.values.size()) return {};
    const auto shown = [](float channel) { return channel > 0 ? std::min(channel, 1.0F) : 0; };
    const int width = now.rect.width;
    Image tint{width, now.rect.height, std::vector<std::uint8_t>(4 * now.values.size())};
    FrameChanges changes;
    float widest = 0;
    for (std::size_t i = 0; i < now.values.size(); ++i) {
        float gap = now.flags[i] == before.flags[i] ? 0 : 1;
        for (std::size_t c = 0; c < (ignoresAlpha ? 3 : 4); ++c)
            gap = std::max(gap, std::abs(shown(now.values[i][c]) - shown(before.values[i][c])));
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
