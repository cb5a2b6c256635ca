#version 300 es
// Union, intersection and subtraction.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"

uniform int operation; // How to combine them. @choices Union Intersection Subtraction
uniform vec2 center;   // The disc's centre. @handle centered @default 0.45 0.15

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec2 BOX_CENTER = vec2(-0.2, -0.15);
const vec2 HALF_SIZE = vec2(0.6, 0.4);
const float RADIUS = 0.45;

// For the marks: the box's corner on these sides, each of which is 1 or -1.
vec2 corner(int x, int y) {
  return BOX_CENTER + vec2(x, y) * HALF_SIZE;
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The distance to the box.
  float box = sdBox(p - BOX_CENTER, HALF_SIZE);
  // The distance to the disc.
  float disc = sdCircle(p - center, RADIUS);
  // The disc, inside out.
  float hole = -disc;
  // The two combined.
  float dist = min(box, disc);
  if (operation == 1) dist = max(box, disc);
  if (operation == 2) dist = max(box, hole);
  fragColor = vec4(heatMap(dist), 1.0);
}
