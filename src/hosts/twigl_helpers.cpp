// The formulas are those of twigl, by doxas. Its noise is the simplex noise of Ian McEwan and
// Stefan Gustavson (Ashima Arts), which is written here a corner at a time. Where a `floor` or a
// `step` picks a gradient, the constants and the order of the operations have to be theirs to the
// last bit, or some cells would get another gradient.

#include "hosts/twigl_helpers.h"

#include <array>

namespace fragscope {
inline namespace deferred {
namespace {

constexpr auto kTwiglHelpers = std::to_array<TwiglHelper>({
    {"FC", "#define FC gl_FragCoord\n"},
    {"PI", "const float PI = 3.141592653589793;\n"},
    {"PI2", "const float PI2 = 6.283185307179586;\n"},
    {"F4", "#define F4 0.309016994374947451\n"},
    {"hsv", R"(
vec3 hsv(float hue, float saturation, float value) {
    vec3 ramps = abs(fract(hue + vec3(1.0, 2.0 / 3.0, 1.0 / 3.0)) * 6.0 - 3.0) - 1.0;
    return value * mix(vec3(1.0), clamp(ramps, 0.0, 1.0), saturation);
}
)"},
    {"rotate2D", R"(
mat2 rotate2D(float angle) {
    vec2 turn = vec2(cos(angle), sin(angle));
    return mat2(turn, -turn.y, turn.x);
}
)"},
    // Rodrigues's formula.
    {"rotate3D", R"(
mat3 rotate3D(float angle, vec3 axis) {
    vec3 unit = normalize(axis);
    vec3 across = unit * sin(angle);
    float along = cos(angle);
    return mat3(unit * unit.x, unit * unit.y, unit * unit.z) * (1.0 - along) +
        mat3(along, across.z, -across.y, -across.z, along, across.x, across.y, -across.x, along);
}
)"},
    {"fsnoise", R"(
float fsnoise(vec2 seed) { return fract(sin(dot(seed, vec2(12.9898, 78.233))) * 43758.5453); }
)"},
    {"fsnoiseDigits", R"(
float fsnoiseDigits(vec2 seed) {
    return fract(sin(dot(seed, vec2(0.129898, 0.78233))) * 437.585453);
}
)"},
    // A hash that floats hold exactly, and a line that stands for inversesqrt near 0.7.
    {"webgl_simplex", R"(
#define webgl_wrap(x) ((x) - floor((x) * (1.0 / 289.0)) * 289.0)
float webgl_hash(float x) {
    float square = (x * 34.0 + 1.0) * x;
    return webgl_wrap(square);
}
float webgl_simplex(float room, float slope, float squaredLength) {
    float fade = max(room, 0.0);
    fade *= fade;
    return fade * fade * slope * (1.79284291400159 - 0.85373472095314 * squaredLength);
}
)"},
    {"snoise2D", R"(
float webgl_corner(vec2 cell, vec2 from, vec2 corner, float unskew) {
    vec2 offset = from - corner + unskew;
    cell += corner;
    float pick = 2.0 * fract(webgl_hash(webgl_hash(cell.y) + cell.x) * 0.024390243902439) - 1.0;
    vec2 gradient = vec2(pick - floor(pick + 0.5), abs(pick) - 0.5);
    return webgl_simplex(0.5 - dot(offset, offset), dot(gradient, offset), dot(gradient, gradient));
}
float snoise2D(vec2 point) {
    const float unskew = 0.211324865405187;
    vec2 cell = floor(point + dot(point, vec2(0.366025403784439)));
    vec2 from = point - cell + dot(cell, vec2(unskew));
    cell = webgl_wrap(cell);
    float right = float(from.x > from.y);
    return 130.0 * (webgl_corner(cell, from, vec2(0.0), 0.0) +
        webgl_corner(cell, from, vec2(right, 1.0 - right), unskew) +
        webgl_corner(cell, from, vec2(1.0), 2.0 * unskew));
}
)"},
    // The gradients are 7 by 7 points of a square, folded onto an octahedron.
    {"snoise3D", R"(
float webgl_corner(vec3 cell, vec3 from, vec3 corner, float unskew) {
    const float seventh = 0.142857142857;
    vec3 offset = from - corner + unskew;
    cell += corner;
    float pick = webgl_hash(webgl_hash(webgl_hash(cell.z) + cell.y) + cell.x);
    pick -= 49.0 * floor(pick * seventh * seventh);
    float column = floor(pick * seventh);
    vec2 place = vec2(column, pick - 7.0 * column) * (2.0 * seventh) + (0.5 * seventh - 1.0);
    float height = 1.0 - abs(place.x) - abs(place.y);
    vec3 gradient = vec3(place - (floor(place) * 2.0 + 1.0) * step(height, 0.0), height);
    return webgl_simplex(0.6 - dot(offset, offset), dot(gradient, offset), dot(gradient, gradient));
}
float snoise3D(vec3 point) {
    vec3 cell = floor(point + dot(point, vec3(1.0 / 3.0)));
    vec3 from = point - cell + dot(cell, vec3(1.0 / 6.0));
    cell = webgl_wrap(cell);
    vec3 overNext = step(from.yzx, from);
    vec3 overLast = 1.0 - overNext.zxy;
    return 42.0 * (webgl_corner(cell, from, vec3(0.0), 0.0) +
        webgl_corner(cell, from, min(overNext, overLast), 1.0 / 6.0) +
        webgl_corner(cell, from, max(overNext, overLast), 1.0 / 3.0) +
        webgl_corner(cell, from, vec3(1.0), 0.5));
}
)"},
    // `rank` counts, for each axis, the axes along which the point has come less far.
    {"snoise4D", R"(
float webgl_corner(vec4 cell, vec4 from, vec4 rank, float steps) {
    vec4 corner = step(4.0 - steps, rank);
    vec4 offset = from - corner + steps * 0.138196601125011;
    cell += corner;
    float pick = webgl_hash(webgl_hash(webgl_hash(webgl_hash(cell.w) + cell.z) + cell.y) + cell.x);
    vec3 place = floor(fract(pick * vec3(1.0 / 294.0, 1.0 / 49.0, 1.0 / 7.0)) * 7.0);
    place = place * (1.0 / 7.0) - 1.0;
    float height = 1.5 - dot(abs(place), vec3(1.0));
    place += (1.0 - 2.0 * step(0.0, place)) * float(height < 0.0);
    vec4 gradient = vec4(place, height);
    return webgl_simplex(0.6 - dot(offset, offset), dot(gradient, offset), dot(gradient, gradient));
}
float snoise4D(vec4 point) {
    vec4 cell = floor(point + dot(point, vec4(0.309016994374947451)));
    vec4 from = point - cell + dot(cell, vec4(0.138196601125011));
    cell = webgl_wrap(cell);
    vec3 x = step(from.yzw, from.xxx);
    vec2 y = step(from.zw, from.yy);
    float z = step(from.w, from.z);
    vec4 rank = vec4(x.x + x.y + x.z, 1.0 - x) + vec4(0.0, y.x + y.y, 1.0 - y) +
        vec4(0.0, 0.0, z, 1.0 - z);
    return 49.0 * (webgl_corner(cell, from, rank, 0.0) + webgl_corner(cell, from, rank, 1.0) +
        webgl_corner(cell, from, rank, 2.0) + webgl_corner(cell, from, rank, 3.0) +
        webgl_corner(cell, from, rank, 4.0));
}
)"},
});

}  // namespace

std::span<const TwiglHelper> twiglHelpers() { return kTwiglHelpers; }

}  // namespace deferred
}  // namespace fragscope
