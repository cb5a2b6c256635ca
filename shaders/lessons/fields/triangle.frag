#version 300 es
// A triangle: three segments for the size, and three turns for the sign.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"
#include "nearest.glsl"

uniform vec2 a; // A corner. @handle centered "A" @default -0.7 -0.5
uniform vec2 b; // A corner. @handle centered "B" @default 0.75 -0.35
uniform vec2 c; // A corner. @handle centered "C" @default -0.1 0.65

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position.
  vec2 p = position();
  // The distance to the nearest side.
  float edge = sdSegment(p, a, b);
  edge = min(edge, sdSegment(p, b, c));
  edge = min(edge, sdSegment(p, c, a));
  // 1 if the pixel is on the left, going from A to B, and -1 if it is on the right.
  float ab = sign(sideOfLine(p, a, b));
  // The same, from B to C.
  float bc = sign(sideOfLine(p, b, c));
  // The same, from C to A.
  float ca = sign(sideOfLine(p, c, a));
  // Lefts, less rights.
  float votes = ab + bc + ca;
  // Negative if the three sides agree.
  float dist = abs(votes) == 3.0 ? -edge : edge;
  fragColor = vec4(heatMap(dist), 1.0);
}
