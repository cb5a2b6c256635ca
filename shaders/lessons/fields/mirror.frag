#version 300 es
// One shape, asked about once, and seen up to four times.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"
#include "nearest.glsl"

uniform vec2 tip;     // The triangle's free corner. @handle centered @default 0.9 0.7
uniform bool mirrorX; // Fold the left half onto the right. @default true
uniform bool mirrorY; // Fold the bottom half onto the top.

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec2 ROOT = vec2(0.1);
const vec2 ELBOW = vec2(0.7, 0.15);

void main() {
  // The pixel's position.
  vec2 p = position();
  // Where the pixel lands after folding.
  vec2 folded = p;
  if (mirrorX) folded.x = abs(folded.x);
  if (mirrorY) folded.y = abs(folded.y);
  // The distance to the one triangle.
  float dist = sdTriangle(folded, ROOT, ELBOW, tip);
  fragColor = vec4(heatMap(dist), 1.0);
}
