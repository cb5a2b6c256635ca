#version 300 es
// A preview for essays/library.md: the field of a flat shape.
precision highp float;
LIBRARY
#include "../fields/heat.glsl"

out vec4 fragColor;

void main() {
  vec2 p = position();
  float dist = EXAMPLE;
  fragColor = vec4(heatMap(dist), 1.0);
}
