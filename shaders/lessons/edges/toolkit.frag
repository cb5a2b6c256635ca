#version 300 es
// Circle, stroke and fill, as functions to keep.
precision highp float;
#include "../view.glsl"

uniform float halfWidth; // How far the stroke reaches to each side. @range 0 0.1 @default 0.02

out vec4 fragColor; // The pixel's red, green, blue and opacity.

float circle(vec2 point, float radius) {
  return length(point) - radius;
}

float fill(float field, float pixel) {
  return clamp(0.5 - field / pixel, 0.0, 1.0);
}

float stroke(float field, float reach, float pixel) {
  return fill(field - reach, pixel) - fill(field + reach, pixel);
}

void main() {
  // The pixel's position, after pan and zoom.
  vec2 p = planeFromScreen(gl_FragCoord.xy);
  // The size of a pixel, in the same units.
  float pixel = max(length(dFdx(p)), length(dFdy(p)));
  // The distance to the circle.
  float dist = circle(p, 0.7);
  // How much of the pixel the disc covers.
  float face = fill(dist, pixel);
  // How much of it the outline covers.
  float rim = stroke(dist, halfWidth, pixel);
  fragColor = vec4(mix(face * vec3(0.1, 0.3, 0.6), vec3(1.0), rim), 1.0);
}
