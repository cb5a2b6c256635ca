#version 300 es
// A point's distance to a square's outline.
precision highp float;
#include "ink.glsl"

uniform vec2 point; // The point that measures. @handle centered "P" @default 0.95 0.3

out vec4 fragColor;

const float HALF_SIZE = 0.5;

vec2 nearestOnOutline(vec2 p) {
  vec2 folded = min(abs(p), HALF_SIZE);
  folded = folded.x > folded.y ? vec2(HALF_SIZE, folded.y) : vec2(folded.x, HALF_SIZE);
  return folded * (2.0 * step(0.0, p) - 1.0);
}

void main() {
  vec2 p = position();
  // The point's distance to the outline: negative inside.
  float dist = squareDistance(point, HALF_SIZE);
  // The part of the outline that is nearest to the point.
  vec2 nearest = nearestOnOutline(point);
  fragColor = vec4(mix(PAPER, WHITE, inside(abs(squareDistance(p, HALF_SIZE)) - 0.012)), 1.0);
}
