#include "draw/glyphs.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

namespace fragscope {
inline namespace deferred {
namespace {

using glm::vec2;

/// A heading, and then a line for each glyph. A point is three digits, from `(` for 0 to `g` for
/// 63, and holds 2 bits for its kind and 8 each for x and y, in quarters of a texel. As in
/// TrueType, the outline passes halfway between two control points in a row.
constexpr const char* kGlyphOutlines =
#include "draw/glyph_outlines.inc"
    ;

enum class OutlinePoint : std::uint8_t { Start, Passed, Control };

struct GlyphEdge {
    vec2 from;
    vec2 to;
};

std::string_view outlineOf(int code) {
    std::string_view rest = kGlyphOutlines;
    for (int line = 0; line <= code; ++line) rest.remove_prefix(rest.find('\n') + 1);
    return rest.substr(0, rest.find('\n'));
}

std::vector<GlyphEdge> edgesOf(std::string_view outline) {
    constexpr int kPiecesPerCurve = 4;
    const auto bitsAt = [&](std::size_t at) {
        return (outline[at] - '(') << 12 | (outline[at + 1] - '(') << 6 | (outline[at + 2] - '(');
    };
    const auto kindAt = [&](std::size_t at) { return static_cast<OutlinePoint>(bitsAt(at) >> 16); };
    const auto pointAt = [&](std::size_t at) {
        return vec2(bitsAt(at) >> 8 & 255, bitsAt(at) & 255) / 4.0F;
    };
    std::vector<GlyphEdge> edges;
    vec2 pen(0);
    const auto lineTo = [&](vec2 to) {
        if (to != pen) edges.push_back({pen, to});
        pen = to;
    };
    for (std::size_t at = 0; at < outline.size(); at += 3) {
        const vec2 point = pointAt(at);
        if (kindAt(at) == OutlinePoint::Start) pen = point;
        if (kindAt(at) != OutlinePoint::Control) {
            lineTo(point);
            continue;
        }
        const vec2 from = pen;
        const vec2 next = pointAt(at + 3);
        const vec2 to = kindAt(at + 3) == OutlinePoint::Control ? (point + next) / 2.0F : next;
        for (int piece = 1; piece <= kPiecesPerCurve; ++piece) {
            const float share = static_cast<float>(piece) / kPiecesPerCurve;
            lineTo(glm::mix(glm::mix(from, point, share), glm::mix(point, to, share), share));
        }
    }
    return edges;
}

/// From the nearest point of an edge, which has some length, to `point`.
vec2 awayFrom(const GlyphEdge& edge, vec2 point) {
    const vec2 along = edge.to - edge.from;
    const float share = glm::dot(point - edge.from, along) / glm::dot(along, along);
    return point - edge.from - std::clamp(share, 0.0F, 1.0F) * along;
}

/// Fills a square with distances that have no sign yet. Each quarter of it is given only the edges
/// that could be the nearest to some texel there.
void measureSquare(glm::ivec2 corner, int side, const std::vector<GlyphEdge>& edges,
                   std::vector<GlyphTexel>& field) {
    if (side == 4) {
        for (int at = 0; at < side * side; ++at) {
            const glm::ivec2 place = corner + glm::ivec2(at % side, at / side);
            vec2 nearest(2 * kGlyphSide);
            for (const GlyphEdge& edge : edges) {
                const vec2 away = awayFrom(edge, vec2(place) + 0.5F);
                if (glm::dot(away, away) < glm::dot(nearest, nearest)) nearest = away;
            }
            const float distance = glm::length(nearest);
            field[place.y * kGlyphSide + place.x] = {distance, nearest / std::max(distance, 1e-6F)};
        }
        return;
    }
    for (int quarter = 0; quarter < 4; ++quarter) {
        const int half = side / 2;
        const glm::ivec2 start = corner + half * glm::ivec2(quarter % 2, quarter / 2);
        const auto distanceTo = [&](const GlyphEdge& edge) {
            return glm::length(awayFrom(edge, vec2(start + half / 2)));
        };
        float reach = 2 * kGlyphSide;
        for (const GlyphEdge& edge : edges) reach = std::min(reach, distanceTo(edge));
        reach += 1.42F * static_cast<float>(half - 1);
        std::vector<GlyphEdge> near;
        for (const GlyphEdge& edge : edges) {
            if (distanceTo(edge) <= reach) near.push_back(edge);
        }
        measureSquare(start, half, near, field);
    }
}

/// By the winding number, which each edge that crosses a row changes for the texels to its right.
void signRow(int y, const std::vector<GlyphEdge>& edges, std::vector<GlyphTexel>& field) {
    const float height = static_cast<float>(y) + 0.5F;
    std::array<int, kGlyphSide + 1> changes{};
    for (const auto& [from, to] : edges) {
        if ((from.y > height) == (to.y > height)) continue;
        const float x = glm::mix(from.x, to.x, (height - from.y) / (to.y - from.y));
        changes[static_cast<std::size_t>(std::ceil(x - 0.5F))] += to.y > from.y ? 1 : -1;
    }
    int winding = 0;
    for (int x = 0; x < kGlyphSide; ++x) {
        winding += changes[x];
        GlyphTexel& texel = field[y * kGlyphSide + x];
        if (winding != 0) texel = {-texel.distance, -texel.gradient};
    }
}

}  // namespace

std::vector<GlyphTexel> glyphField(int code) {
    std::vector<GlyphTexel> field(std::size_t{kGlyphSide} * kGlyphSide);
    const std::vector<GlyphEdge> edges = edgesOf(outlineOf(code));
    if (edges.empty()) return field;
    measureSquare({0, 0}, kGlyphSide, edges, field);
    for (int y = 0; y < kGlyphSide; ++y) signRow(y, edges, field);
    return field;
}

}  // namespace deferred
}  // namespace fragscope
