#version 300 es
// A preview for essays/library.md: a solid, and a slice through its field.
precision highp float;
LIBRARY
#include "../march/studio.glsl"

uniform bool sliced; // Show the field on a card.

out vec4 fragColor;

float scene(vec3 p) {
  return EXAMPLE;
}

void main() {
  fragColor = vec4(sliced ? photographSliced(0.0) : photograph(), 1.0);
}
