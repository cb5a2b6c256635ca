#version 300 es
// How a GPU draws a line: every cell asks how far from it it is.
precision highp float;
#include "cells.glsl"

out vec4 fragColor;

void main() {
  vec2 cell = cellOf(position());
  // The cell's distance from the line, in cells.
  float dist = segmentDistance(cell, cellOf(pointA), cellOf(pointB));
  vec3 unlit = mix(PAPER, ORANGE, 0.08 + 0.45 * exp(-0.4 * dist));
  fragColor = withGrid(dist < 0.47 ? BLUE : unlit);
}
