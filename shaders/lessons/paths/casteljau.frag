#version 300 es
// A point of a quadratic Bézier, from three blends.
precision highp float;
#include "pen.glsl"

uniform vec2 a; // The start. @handle centered "A" @default -0.875 -0.625
uniform vec2 b; // The control point. @handle centered "B" @default -0.3 0.85
uniform vec2 c; // The end. @handle centered "C" @default 0.875 -0.375

// The share of the way. @range 0 1 @default 0.35 @animate 0.2 bounce while moving
uniform float t;
uniform bool traced; // Whether to draw where the point has been.
uniform bool moving; // Whether `t` runs to and fro by itself.

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// The curve so far is a Bézier too, from A to `point` and pulled towards `ab`.
vec4 paintTrail(vec2 p, vec2 ab, vec2 point) {
  return paint(traced ? WHITE : PAPER, sdBezier(p, a, ab, point) - 0.014);
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // That share of the way from A to B.
  vec2 ab = mix(a, b, t);
  // The same share of the way from B to C.
  vec2 bc = mix(b, c, t);
  // And the same share again, between those two.
  vec2 point = mix(ab, bc, t);
  fragColor = paintTrail(p, ab, point);
}
