#version 300 es
// Round, mitre and bevel joins, and the limit that keeps a mitre short.
precision highp float;
#include "pen.glsl"

uniform int join;    // The shape of the corner. @choices Round Mitre Bevel @default 1
uniform float angle; // The angle between the strokes, in degrees. @range 0 180 1 @default 60
uniform float limit; // The longest mitre allowed, in half-widths. @range 1 30 0.1 @default 30

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec2 B = vec2(-0.2, 0.0);
const float HALF_WIDTH = 0.2;

// A mitre's reach in half-widths, at a corner of this many degrees.
float mitreRatio(float corner) {
  return 1.0 / max(sin(0.5 * radians(corner)), 1e-3);
}

// The far end of a stroke that leaves the corner this many degrees above the left.
vec2 armAt(float rise) {
  return B + 1.5 * vec2(-cos(radians(rise)), sin(radians(rise)));
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The point before the corner.
  vec2 a = armAt(0.5 * angle);
  // The point after it.
  vec2 c = armAt(-0.5 * angle);
  // How many half-widths a mitre would reach.
  float ratio = mitreRatio(angle);
  // The distance to the first stroke.
  float ab = sdStroke(p, a, B, HALF_WIDTH, CAP_BUTT);
  // The distance to the second.
  float bc = sdStroke(p, B, c, HALF_WIDTH, CAP_BUTT);
  // The distance to the piece that joins them.
  float piece = sdJoin(p, a, B, c, HALF_WIDTH, join, limit);
  // The distance to all three.
  float dist = min(piece, min(ab, bc));
  fragColor = paint(SLATE, dist);
}
