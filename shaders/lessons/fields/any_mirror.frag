#version 300 es
// A mirror at any angle, by the dot product.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"

uniform float tilt; // How far the mirror leans, in degrees. @range -90 90 1 @default 30
uniform bool folding; // Reflect the pixels that are behind the mirror.

out vec4 fragColor; // The pixel's red, green, blue and opacity.

float shape(vec2 point) {
  return sdTriangle(point, vec2(-0.85, -0.35), vec2(-0.4, -0.2), vec2(-0.8, 0.15));
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The lean, in radians.
  float lean = radians(tilt);
  // At right angles to the mirror, with length 1.
  vec2 normal = vec2(cos(lean), -sin(lean));
  // How far behind the mirror the pixel is: negative in front.
  float behind = dot(p, normal);
  // Where the pixel lands after folding.
  vec2 folded = p;
  if (folding) folded -= 2.0 * max(behind, 0.0) * normal;
  fragColor = vec4(heatMap(shape(folded)), 1.0);
}
