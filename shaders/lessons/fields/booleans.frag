#version 300 es
// Union, intersection and subtraction.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"

uniform int operation; // How to combine them. @choices Union Intersection Subtraction
uniform vec2 center;   // The disc's centre. @handle centered @default 0.4 0.25

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position.
  vec2 p = position();
  // The distance to the box.
  float box = sdBox(p + vec2(0.2, 0.15), vec2(0.6, 0.4));
  // The distance to the disc.
  float disc = sdCircle(p - center, 0.45);
  // The two combined.
  float dist = min(box, disc);
  if (operation == 1) dist = max(box, disc);
  if (operation == 2) dist = max(box, -disc);
  fragColor = vec4(heatMap(dist), 1.0);
}
