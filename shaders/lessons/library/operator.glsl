#version 300 es
// A preview for essays/library.md: an operator, at work on a box and a disc.
precision highp float;
LIBRARY
#include <sdf2d.glsl>
#include "../fields/heat.glsl"

out vec4 fragColor;

void main() {
  vec2 p = position();
  float a = sdBox(p + 0.1, vec2(0.55, 0.35));
  float b = sdCircle(p - vec2(0.4, 0.3), 0.4);
  float dist = EXAMPLE;
  fragColor = vec4(heatMap(dist), 1.0);
}
