#version 300 es
// A ball with ribs, which tears unless its field is scaled down.
precision highp float;
#include "studio.glsl"
#include "ripples.glsl"

out vec4 fragColor; // The pixel's red, green, blue and opacity.

float scene(vec3 p) {
  // The ball's distance, less the ribs.
  float field = length(p) - 1.0 - height * cos(FREQUENCY * p.y);
  // The most that it can change over one unit.
  float steepest = 1.0 + height * FREQUENCY;
  return cure ? field / steepest : field;
}

void main() {
  fragColor = vec4(photograph(), 1.0);
}
