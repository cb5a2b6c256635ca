#version 300 es
// Make a row of columns.
precision highp float;
#include <sdf3d.glsl>
#include "studio.glsl"

out vec4 fragColor;

float scene(vec3 p) {
  vec3 cell = p;
  float column = sdCappedCylinder(cell, 0.25, 0.8);
  return column;
}

void main() {
  fragColor = vec4(photograph(), 1.0);
}
