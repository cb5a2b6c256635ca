#version 300 es
// Turn the head to follow the curve.
precision highp float;
#include "pen.glsl"

out vec4 fragColor;

const vec2 A = vec2(-0.9, -0.6);
const vec2 B = vec2(-0.5, 0.9);
const vec2 C = vec2(0.6, 0.1);

void main() {
  vec2 p = position();
  float shaft = sdBezier(p, A, B, C) - 0.05;
  vec2 ahead = vec2(1.0, 0.0);
  vec2 side = vec2(0.0, 1.0);
  vec2 tip = C + 0.4 * ahead;
  float head = sdTriangle(p, C + 0.2 * side, C - 0.2 * side, tip);
  fragColor = paint(BLUE, min(shaft, head));
}
