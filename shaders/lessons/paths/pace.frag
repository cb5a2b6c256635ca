#version 300 es
// How far along a curve each t is.
precision highp float;
#include "pen.glsl"

uniform vec2 a;  // The start. @handle centered "A" @default -1.4 -0.35
uniform vec2 b;  // The control point. @handle centered "B" @default -1.3 0.8
uniform vec2 c;  // The end. @handle centered "C" @default 1.5 -0.6
uniform float t; // The curve's parameter. @range 0 1 @default 0.5

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position.
  vec2 p = position();
  // The curve's point at `t`.
  vec2 point = bezierPoint(t, a, b, c);
  // The length of the curve from A to there.
  float along = bezierLength(t, a, b, c);
  // The length of all of it.
  float whole = bezierLength(1.0, a, b, c);
  // The share of that length that lies behind.
  float share = along / max(whole, 1e-6);
  fragColor = paint(SLATE, sdBezier(p, a, b, c) - 0.05);
}
