#version 300 es
// A circle that can be moved.
precision highp float;
#include "heat.glsl"
#include "nearest.glsl"

uniform vec2 center;  // The circle's centre. @handle centered @default -0.8 -0.3
uniform float radius; // The circle's radius. @range 0 1 @default 0.4

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position.
  vec2 p = position();
  // The pixel, as seen from the circle's centre.
  vec2 local = p - center;
  // The distance to the rim.
  float dist = length(local) - radius;
  fragColor = vec4(heatMap(dist), 1.0);
}
