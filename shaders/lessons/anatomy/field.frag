#version 300 es
// The same moon as a distance field, asked afresh at every pixel.
precision highp float;
#include "moon.glsl"

out vec4 fragColor;

void main() {
  float dist = moonDistance(zoomedPosition());
  fragColor = vec4(mix(PAPER, BLUE, inside(dist * zoom)), 1.0);
}
