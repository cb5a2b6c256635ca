#version 300 es
// Guessing which point of a curve is nearest to P.
precision highp float;
#include "pen.glsl"

uniform vec2 a; // The start. @handle centered "A" @default -0.875 -0.625
uniform vec2 b; // The control point. @handle centered "B" @default -0.3 0.85
uniform vec2 c; // The end. @handle centered "C" @default 0.875 -0.375
#include "slant.glsl"

uniform vec2 asker; // The point that measures. @handle centered "P" @default 0.473 0.714
uniform float t;    // The guess. @range 0 1 @default 0.45

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position.
  vec2 p = position();
  // The curve's point at the guess.
  vec2 point = bezierPoint(t, a, b, c);
  // The way that the curve runs there.
  vec2 heading = headingAt(t);
  // How far that point is from P.
  float miss = distance(asker, point);
  // Negative while the curve nears P, and positive while it leaves.
  float slant = dot(point - asker, heading);
  fragColor = paint(WHITE, sdBezier(p, a, b, c) - 0.01);
}
