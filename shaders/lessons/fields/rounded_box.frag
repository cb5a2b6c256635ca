#version 300 es
// Rounding a box, with and without making it larger.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"
#include "nearest.glsl"

uniform float radius;     // The corners' radius. @range 0 0.4 @default 0.25
uniform bool shrinkFirst; // Take the radius off the box before adding it back.

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec2 SIZE = vec2(0.65, 0.4);

void main() {
  // The pixel's position.
  vec2 p = position();
  // The half size of the sharp box at the core.
  vec2 halfSize = shrinkFirst ? SIZE - radius : SIZE;
  // The distance to that box.
  float core = sdBox(p, halfSize);
  // The distance to the rounded box.
  float dist = core - radius;
  fragColor = vec4(heatMap(dist), 1.0);
}
