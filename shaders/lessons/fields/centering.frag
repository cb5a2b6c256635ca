#version 300 es
// From pixels to a position with its origin in the middle and square units.
precision highp float;
#include "heat.glsl"

uniform int steps; // How many of the steps to take. @choices Divide Centre Square

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The position: at first from 0 to 1, both ways.
  vec2 p = gl_FragCoord.xy / resolution;
  // The picture's width over its height.
  float aspect = resolution.x / resolution.y;
  if (steps >= 1) p = 2.0 * p - 1.0;
  if (steps >= 2) p.x *= aspect;
  // The distance to a circle about the origin.
  float dist = length(p) - 0.6;
  fragColor = vec4(heatMap(dist), 1.0);
}
