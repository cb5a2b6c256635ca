#version 300 es
// A preview for essays/library.md: a field, from a position or from its place beside an arc.
precision highp float;
LIBRARY
#include "../fields/heat.glsl"

out vec4 fragColor;

void main() {
  vec2 p = position();
  // An arc, so that the example is the first to call the function that is shown.
  float angle = clamp(angleFromUp(p), -2.2, 2.2);
  float along = 0.6 * (angle + 2.2);
  float across = distance(p, 0.6 * vec2(sin(angle), cos(angle)));
  float dist = EXAMPLE;
  fragColor = vec4(heatMap(dist), 1.0);
}
