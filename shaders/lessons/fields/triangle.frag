#version 300 es
// A triangle: three segments for the size, and three turns for the sign.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"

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
  // One vote for each side that has the pixel on its left, and one against for its right.
  float votes = sign(sideOfLine(p, a, b));
  votes += sign(sideOfLine(p, b, c));
  votes += sign(sideOfLine(p, c, a));
  // Negative if the three sides agree.
  float dist = abs(votes) == 3.0 ? -edge : edge;
  fragColor = vec4(heatMap(dist), 1.0);
}
