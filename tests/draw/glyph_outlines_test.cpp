// Makes src/draw/glyph_outlines.inc from the pinned font, and fails if the one in the repository
// differs. FRAGSCOPE_REWRITE=1 writes it again.

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <fstream>

#include "draw/glyphs.h"
#include "support/files.h"

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

namespace fragscope {
namespace {

constexpr const char* kOutlinesHeading =
    R"(// Made by tests/draw/glyph_outlines_test.cpp, in the form that glyphs.cpp describes.
// The outlines are taken from Source Code Pro, © 2010-2021 Adobe, with Reserved Font Name "Source".
// They are under the SIL Open Font License 1.1, which is in docs/glyphs-licence.txt.
R"glyphs(outlines of letters, from a font by Adobe under the SIL Open Font License 1.1
)";

/// A letter then advances by 0.48 of a cell, and capitals are centred in it.
constexpr float kTexelsPerEm = 0.8F * kGlyphSide;
constexpr float kBaselinePx = 0.25F * kGlyphSide;

char32_t characterOf(int code) {
    constexpr std::u32string_view kSymbols = U"«◁◀●■▶‖▷»♪♪♫♫♦♥#←↑→↓↔↕⇐⇒*☼◉○◊□☺✓";
    constexpr std::u32string_view kGreek = U"αβγδεθλμξπρστφψωΓΔΘΛΠΣΦΨΩ∞ƒ∙∫∂▽√";
    static_assert(kSymbols.size() == 32 && kGreek.size() == 32);
    if (code < 32) return kSymbols[code];
    if (code == 127) return U' ';
    return code >= 128 && code < 160 ? kGreek[code - 128] : code;
}

class PinnedFont {
public:
    PinnedFont() {
        stbtt_InitFont(&font_, reinterpret_cast<const unsigned char*>(file_.data()), 0);
    }

    [[nodiscard]] std::string outlineOf(char32_t character) const {
        if (stbtt_FindGlyphIndex(&font_, static_cast<int>(character)) == 0) return "";
        stbtt_vertex* vertices = nullptr;
        const int count = stbtt_GetCodepointShape(&font_, static_cast<int>(character), &vertices);
        std::string line;
        for (int at = 0; at < count; ++at) {
            const stbtt_vertex& vertex = vertices[at];
            if (vertex.type == STBTT_vcurve) line += pointText(2, vertex.cx, vertex.cy);
            const stbtt_vertex& next = vertices[std::min(at + 1, count - 1)];
            const bool implied =
                at + 1 < count && vertex.type == STBTT_vcurve && next.type == STBTT_vcurve &&
                vertex.x == (vertex.cx + next.cx) >> 1 && vertex.y == (vertex.cy + next.cy) >> 1;
            if (!implied) line += pointText(vertex.type == STBTT_vmove ? 0 : 1, vertex.x, vertex.y);
        }
        stbtt_FreeShape(&font_, vertices);
        return line;
    }

    /// The library's own rendering of a glyph in its cell, from the top row.
    [[nodiscard]] std::vector<unsigned char> coverageOf(char32_t character) const {
        const auto code = static_cast<int>(character);
        const float shift = leftPx() - std::floor(leftPx());
        int left = 0;
        int top = 0;
        int right = 0;
        int bottom = 0;
        stbtt_GetCodepointBitmapBoxSubpixel(&font_, code, scale(), scale(), shift, 0, &left, &top,
                                            &right, &bottom);
        std::vector<unsigned char> cell(std::size_t{kGlyphSide} * kGlyphSide);
        const int start = (kGlyphSide - static_cast<int>(kBaselinePx) + top) * kGlyphSide +
                          static_cast<int>(leftPx()) + left;
        stbtt_MakeCodepointBitmapSubpixel(&font_, &cell[start], right - left, bottom - top,
                                          kGlyphSide, scale(), scale(), shift, 0, code);
        return cell;
    }

private:
    [[nodiscard]] float scale() const {
        return stbtt_ScaleForMappingEmToPixels(&font_, kTexelsPerEm);
    }
    [[nodiscard]] static float leftPx() { return (kGlyphSide - 0.6F * kTexelsPerEm) / 2; }

    [[nodiscard]] std::string pointText(int kind, int x, int y) const {
        const auto quarters = [&](int units, float start) {
            return static_cast<int>(
                std::lround(4 * (start + static_cast<double>(units) * scale())));
        };
        const int bits = kind << 16 | quarters(x, leftPx()) << 8 | quarters(y, kBaselinePx);
        return {static_cast<char>('(' + (bits >> 12)), static_cast<char>('(' + (bits >> 6 & 63)),
                static_cast<char>('(' + (bits & 63))};
    }

    std::string file_ = readWholeFile(FRAGSCOPE_GLYPH_FONT);
    stbtt_fontinfo font_{};
};

TEST(Glyphs, OutlinesAreThoseOfThePinnedFont) {
    const PinnedFont font;
    std::string fresh = kOutlinesHeading;
    for (int code = 0; code < 256; ++code) fresh += font.outlineOf(characterOf(code)) + "\n";
    fresh += ")glyphs\"\n";
    const std::filesystem::path path = repositoryPath("src/draw/glyph_outlines.inc");
    if (std::getenv("FRAGSCOPE_REWRITE")) std::ofstream(path) << fresh;
    EXPECT_TRUE(readWholeFile(path) == fresh)
        << path << " is stale. Run this test with FRAGSCOPE_REWRITE=1 to write it again.";
}

TEST(Glyphs, FieldsAreNegativeWhereTheLibraryPutsInk) {
    const PinnedFont font;
    for (int code = '!'; code <= '~'; ++code) {
        const std::vector<unsigned char> ink = font.coverageOf(code);
        const std::vector<GlyphTexel> field = glyphField(code);
        int wrong = 0;
        for (int at = 0; at < kGlyphSide * kGlyphSide; ++at) {
            const int flipped = (kGlyphSide - 1 - at / kGlyphSide) * kGlyphSide + at % kGlyphSide;
            const float distance = field[flipped].distance;
            wrong += (ink[at] == 255 && distance > 0) || (ink[at] == 0 && distance < 0) ||
                     (ink[at] % 255 != 0 && std::abs(distance) > 1);
        }
        EXPECT_EQ(wrong, 0) << static_cast<char>(code);
    }
}

}  // namespace
}  // namespace fragscope
