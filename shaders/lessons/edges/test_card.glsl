// The test card of "Crisp edges", and the strip that shows it at three scales.
#include <sdf2d.glsl>

uniform vec2 resolution; // The picture's size, in pixels.
uniform float slide;     // Moves the card, in pixels. @range 0 2

// The card is 1 unit wide, which at full size is 128 pixels.
const float PX = 1.0 / 128.0;
// Stands for the thickness of a filled shape.
const float SOLID = 10.0;

// A mark is its signed distance in x, and its thickness in y.
vec2 strokeMark(float toMiddle, float widthPx) {
  return vec2(abs(toMiddle) - 0.5 * widthPx * PX, widthPx * PX);
}

vec2 nearer(vec2 one, vec2 other) {
  return one.x < other.x ? one : other;
}

// The mark nearest to a point. The card's centre is at 0.
vec2 card(vec2 point) {
  float fromEye = distance(point, vec2(-0.11, 0.13));
  vec2 best = strokeMark(sdCircle(point, 0.44), 1.0);
  best = nearer(best, strokeMark(fromEye - 0.045, 4.0));
  best = nearer(best, strokeMark(fromEye - 0.105, 2.0));
  best = nearer(best, strokeMark(fromEye - 0.155, 0.5));
  best = nearer(best, strokeMark(fromEye - 0.205, 0.25));
  best = nearer(best, strokeMark(sdSegment(point, vec2(-0.45, -0.42), vec2(0.47, 0.29)), 1.0));
  best = nearer(best, strokeMark(sdSegment(point, vec2(0.17, 0.47), vec2(0.25, -0.47)), 1.0));
  float disc = sdCircle(point - vec2(0.31, -0.06), 0.06);
  float triangle = sdTriangle(point, vec2(-0.17, -0.31), vec2(0.15, -0.33), vec2(0.11, -0.09));
  float speck = sdCircle(point - vec2(0.345, 0.24), 0.012);
  return nearer(best, vec2(min(min(disc, triangle), speck), SOLID));
}

// The pixel's place in a strip 296 wide, even when that is drawn larger to supersample it. Every
// panel starts at an even pixel, so that no 2×2 quad lies in two.
vec2 stripPixel() {
  return gl_FragCoord.xy * (296.0 / resolution.x);
}

bool inGutter() {
  float x = stripPixel().x;
  return abs(x - 34.0) < 2.0 || abs(x - 166.0) < 2.0;
}

// The pixel's place on the card. The four small cards each sit a quarter of a pixel further on.
vec2 cardPoint() {
  vec2 at = stripPixel();
  float row = floor(at.y / 32.0);
  if (at.x < 34.0) return (at - slide - vec2(16.0, 16.0 + 32.0 * row) - 0.25 * (row - 1.5)) / 32.0;
  if (at.x < 166.0) return (at - slide - vec2(100.0, 64.0)) / 128.0;
  return (at - slide - vec2(232.0, 64.0)) / 1280.0 + vec2(0.37, 0.225);
}
