#version 300 es
// A shape's outline, made into a shape of its own.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"

uniform float halfWidth; // How far the band reaches to each side. @range 0 0.25 @default 0.12

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position.
  vec2 p = position();
  // The distance to a circle.
  float dist = sdCircle(p, 0.55);
  // The distance to a band along its rim.
  float band = abs(dist) - halfWidth;
  fragColor = vec4(heatMap(band), 1.0);
}
