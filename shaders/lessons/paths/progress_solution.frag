#version 300 es
// Fill the first half of the route.
precision highp float;
#include "pen.glsl"

out vec4 fragColor;

const vec2 A = vec2(-0.9, -0.3);
const vec2 B = vec2(-0.9, 0.8);
const vec2 C = vec2(1.0, -0.4);

void main() {
  vec2 p = position();
  float t = bezierNearest(p, A, B, C);
  float dist = distance(p, bezierPoint(t, A, B, C)) - 0.1;
  float share = bezierLength(t, A, B, C) / bezierLength(1.0, A, B, C);
  fragColor = paint(share < 0.5 ? ORANGE : SLATE, dist);
}
