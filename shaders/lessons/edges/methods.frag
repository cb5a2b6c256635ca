#version 300 es
// Eight ways to turn a distance into ink, each on one test card at 0.25×, 1× and 10×.
precision highp float;
#include "test_card.glsl"

#pragma fragscope size 296 128

uniform int method; // Which way to ink it. @choices "No filter" Smoothstep "Linear ramp" "Inner ramp" "Filter width" "Half bias" "Width from UVs" "Fading strokes"
uniform float bias; // How many widths outside the edge the ramp ends. @range 0 1 @default 0.5

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// Keeps a width from being zero.
const float TINY = 1e-7;

float noFilter(float dist) {
  return step(dist, 0.0);
}

float softStep(float dist) {
  return 1.0 - smoothstep(0.0, 0.01, dist);
}

float linearRamp(float dist) {
  return 1.0 - clamp(dist / 0.01, 0.0, 1.0);
}

float innerRamp(float dist) {
  return clamp(-dist / 0.01, 0.0, 1.0);
}

float filterWidth(float dist) {
  float width = abs(dFdx(dist)) + abs(dFdy(dist));
  return clamp(-dist / max(width, TINY), 0.0, 1.0);
}

float halfBias(float dist) {
  float width = max(abs(dFdx(dist)), abs(dFdy(dist)));
  return clamp(bias - dist / max(width, TINY), 0.0, 1.0);
}

float widthFromUv(float dist, vec2 uv) {
  float width = max(length(dFdx(uv)), length(dFdy(uv)));
  return clamp(bias - dist / max(width, TINY), 0.0, 1.0);
}

float fadingStroke(float dist, float thickness, vec2 uv) {
  float width = max(length(dFdx(uv)), length(dFdy(uv)));
  float near = 0.5 - dist / max(width, TINY);
  float far = near - thickness / max(width, TINY);
  return clamp(near, 0.0, 1.0) - clamp(far, 0.0, 1.0);
}

void main() {
  // The pixel's place on the card, which is 1 unit wide.
  vec2 uv = cardPoint();
  // The nearest mark's signed distance, and its thickness.
  vec2 mark = card(uv);
  // A pixel's true width on the card. The plots use it, and the methods are not told.
  float pixel = length(dFdx(uv));
  // How much of the pixel is inked.
  float ink = 0.0;
  if (method == 0) ink = noFilter(mark.x);
  if (method == 1) ink = softStep(mark.x);
  if (method == 2) ink = linearRamp(mark.x);
  if (method == 3) ink = innerRamp(mark.x);
  if (method == 4) ink = filterWidth(mark.x);
  if (method == 5) ink = halfBias(mark.x);
  if (method == 6) ink = widthFromUv(mark.x, uv);
  if (method == 7) ink = fadingStroke(mark.x, mark.y, uv);
  fragColor = vec4(inGutter() ? vec3(0.16, 0.19, 0.25) : vec3(ink), 1.0);
}
