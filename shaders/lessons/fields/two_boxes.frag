#version 300 es
// A cross made from two boxes, against the exact one.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"

uniform bool exact; // Show the exact cross in place of the union.

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec2 ARM = vec2(0.35, 0.105);

float twoBoxes(vec2 point) {
  return min(sdBox(point, ARM), sdBox(point, ARM.yx));
}

void main() {
  // The pixel's position, zoomed in.
  vec2 p = 0.4 * position();
  // The distance by the chosen formula.
  float dist = exact ? sdCross(p, ARM.x, ARM.y) : twoBoxes(p);
  // What the union says at the very centre.
  float claimed = twoBoxes(vec2(0.0));
  // The distance from there to an inner corner.
  float truth = sdCross(vec2(0.0), ARM.x, ARM.y);
  fragColor = vec4(heatMap(dist / 0.4), 1.0);
}
