#version 300 es
// How a CPU draws a line: it walks from A to B and lights one cell at each step.
precision highp float;
#include "cells.glsl"

uniform float progress; // How much of the walk is done. @range 0 1 @default 0.6 @animate 0.25 loop

out vec4 fragColor;

void main() {
  vec2 cell = cellOf(position());
  vec2 start = cellOf(pointA);
  vec2 way = cellOf(pointB) - start;
  float steps = max(max(abs(way.x), abs(way.y)), 1.0);
  float stepsTaken = min(floor(progress * (steps + 1.0)), steps);

  vec3 color = mix(PAPER, WHITE, 0.12);
  for (float i = 0.0; i <= stepsTaken; i++) {
    // The 0.501 keeps a step that lands exactly between two cells from depending on rounding.
    if (cell == start + floor(way * i / steps + 0.501)) {
      color = i == stepsTaken ? ORANGE : BLUE;
    }
  }
  fragColor = withGrid(color);
}
