#version 300 es
// Rounding a box, with and without making it larger.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"

uniform float radius;     // The corners' radius. @range 0 0.4 @default 0.25
uniform bool shrinkFirst; // Take the radius off the box before adding it back.

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec2 SIZE = vec2(0.65, 0.4);

// `under`, with the box that we asked for drawn over it.
vec3 withWanted(vec3 under) {
  return mix(under, PAPER, inside(abs(sdBox(position(), SIZE)) - 0.004));
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The half size of the sharp box at the core.
  vec2 halfSize = shrinkFirst ? SIZE - radius : SIZE;
  // The distance to that box.
  float core = sdBox(p, halfSize);
  // The distance to the rounded box.
  float dist = core - radius;
  fragColor = vec4(withWanted(heatMap(dist)), 1.0);
}
