#pragma once

#include <imgui.h>

#include "figure/highlight.h"

namespace fragscope {

[[nodiscard]] constexpr ImU32 opaque(std::uint32_t rgb, std::uint32_t alpha = 255) {
    return IM_COL32(rgb >> 16, (rgb >> 8) & 255, rgb & 255, alpha);
}

namespace ink {
inline constexpr ImU32 kWindow = opaque(0x0B0D11);
inline constexpr ImU32 kPane = opaque(0x14171D);
inline constexpr ImU32 kPanel = opaque(0x1C2029);
inline constexpr ImU32 kRaised = opaque(0x282E3A);
inline constexpr ImU32 kBorder = opaque(0x333A48);
inline constexpr ImU32 kOverlay = opaque(0x0B0D11, 225);
inline constexpr ImU32 kText = opaque(0xDDE2EA);
inline constexpr ImU32 kMuted = opaque(0x929BAB);
inline constexpr ImU32 kFaint = opaque(0x5F6878);
inline constexpr ImU32 kAccent = opaque(0x6AA5FF);
inline constexpr ImU32 kChosen = opaque(0x22304D);
inline constexpr ImU32 kValue = opaque(0xFFD479);
inline constexpr ImU32 kGood = opaque(0x8CE0A8);
inline constexpr ImU32 kWarning = opaque(0xFFAB5C);
inline constexpr ImU32 kError = opaque(0xFF8080);
}  // namespace ink

[[nodiscard]] ImU32 inkOf(TokenClass kind);
[[nodiscard]] ImU32 faded(ImU32 color, float opacity);

struct Fonts {
    ImFont* text = nullptr;
    ImFont* code = nullptr;
    ImFont* heading = nullptr;
};

/// Replaces the atlas with one that has `pixelRatio` texels to a point.
[[nodiscard]] Fonts loadFonts(float pixelRatio);
/// The same typeface at about `scale` times the size, or null if that is too small to read. Glyphs
/// are never shrunk: a minus sign could fall between two rows of pixels and vanish.
[[nodiscard]] ImFont* scaledFont(ImFont* font, float scale);
void applyStyle();

}  // namespace fragscope
