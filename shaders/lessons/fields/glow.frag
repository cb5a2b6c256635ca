#version 300 es
// An outline and a glow, from one distance.
precision highp float;
#include <sdf2d.glsl>
#include <edges.glsl>
#include "../anatomy/ink.glsl"

uniform int style;       // Which glow. @choices None Flooded Contained Exponential
uniform float reach;     // How far the glow spreads. @range 0.01 0.8 @default 0.4
uniform float halfWidth; // How far the outline reaches to each side. @range 0 0.1 @default 0.015

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec3 PINK = vec3(1.0, 0.25, 0.65);

void main() {
  // The pixel's position.
  vec2 p = position();
  // The size of a pixel, in the same units.
  float pixel = pixelSize(p);
  // The distance to the star.
  float dist = sdStar(p, 0.6, 0.28, 5);
  // 1 on the outline, 0 off it.
  float outline = fillCoverage(abs(dist) - halfWidth, pixel);
  // 1 up to the outline, and falling to 0 at `reach`.
  float ramp = clamp(1.0 - dist / reach, 0.0, 1.0);
  // 1 outside the star, 0 inside.
  float outside = 1.0 - fillCoverage(dist, pixel);
  // The glow's strength.
  float glow = 0.0;
  if (style == 1) glow = ramp * ramp;
  if (style == 2) glow = ramp * ramp * outside;
  if (style == 3) glow = exp(-3.0 * abs(dist) / reach) * outside;
  fragColor = vec4(mix(PAPER + glow * PINK, WHITE, outline), 1.0);
}
