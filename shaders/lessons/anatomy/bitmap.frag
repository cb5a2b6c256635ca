#version 300 es
// A moon as a bitmap would hold it: one stored shade for each of a fixed grid of cells.
precision highp float;
#include "moon.glsl"

out vec4 fragColor;

const float CELL = 2.0 / 96.0;

void main() {
  vec2 cellCenter = (floor(zoomedPosition() / CELL) + 0.5) * CELL;
  float shade = clamp(0.5 - moonDistance(cellCenter) / CELL, 0.0, 1.0);
  fragColor = vec4(mix(PAPER, BLUE, shade), 1.0);
}
