#version 300 es
// A slice through the middle of displaced.frag's field.
precision highp float;
#include "../fields/heat.glsl"
#include "ripples.glsl"

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position on the slice.
  vec2 p = 1.5 * position();
  // The distance to the plain ball.
  float ball = length(p) - 1.0;
  // The field with the ribs.
  float dist = ball - height * cos(FREQUENCY * p.y);
  if (cure) dist /= 1.0 + height * FREQUENCY;
  fragColor = vec4(heatMap(dist), 1.0);
}
