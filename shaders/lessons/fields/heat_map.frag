#version 300 es
// A circle's field, made visible in three layers.
precision highp float;
#include "../anatomy/ink.glsl"
#include "nearest.glsl"

uniform int layers;   // How much to show. @choices Sign Heat Contours
uniform vec2 center;  // The circle's centre. @handle centered @default 0 0
uniform float radius; // The circle's radius. @range 0 1 @default 0.5

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position.
  vec2 p = position();
  // The distance to the rim: negative inside.
  float dist = length(p - center) - radius;
  // Blue inside and orange outside.
  vec3 side = dist < 0.0 ? BLUE : ORANGE;
  // 1 on the rim, fading with distance.
  float nearness = exp(-3.0 * abs(dist));
  // How far `dist` is from a multiple of 0.1.
  float toContour = abs(dist - 0.1 * round(dist / 0.1));
  vec3 color = 0.75 * side;
  if (layers >= 1) color -= 0.55 * nearness * side;
  if (layers >= 2) {
    color = mix(color, side, 0.45 * inside(toContour - 0.003));
    color = mix(color, WHITE, inside(abs(dist) - 0.007));
  }
  fragColor = vec4(color, 1.0);
}
