#version 300 es
// A square's outline, drawn from its distance field.
precision highp float;
#include "ink.glsl"

uniform float halfSize;  // From the square's centre to a side. @range 0.1 0.9 @default 0.5
uniform float halfWidth; // How far the ink reaches to each side of the outline. @range 0.005 0.3 @default 0.03

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position, with the picture's centre at 0.
  vec2 p = position();
  // The distance to the outline: negative inside.
  float dist = squareDistance(p, halfSize);
  // 1 near the outline, 0 elsewhere.
  float ink = inside(abs(dist) - halfWidth);
  fragColor = vec4(mix(PAPER, WHITE, ink), 1.0);
}
