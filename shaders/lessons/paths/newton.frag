#version 300 es
// A curve's distance by Newton's method, from both ends.
precision highp float;
#include "pen.glsl"

uniform vec2 a; // The start. @handle centered "A" @default -0.875 -0.625
uniform vec2 b; // The control point. @handle centered "B" @default -0.3 0.85
uniform vec2 c; // The end. @handle centered "C" @default 0.875 -0.375
#include "slant.glsl"

uniform int rounds; // How often each guess is improved. @range 0 12 1 @default 0

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// The t at which the curve turns most sharply. Each search keeps to its own side of it.
float apex() {
  vec2 bend = a - 2.0 * b + c;
  // A straight curve has none, and the search from A may go all the way.
  if (dot(bend, bend) < 1e-12) return 1.0;
  return clamp(dot(a - b, bend) / dot(bend, bend), 0.0, 1.0);
}

float search(vec2 p, float t, float stop) {
  for (int i = 0; i < rounds; i++) {
    // Where `slant` would be 0, if its graph went straight on.
    float aim = t - slantAt(p, t) / max(slopeAt(p, t), 1e-3);
    t = clamp(aim, min(t, stop), max(t, stop));
  }
  return t;
}

// The stroke so far, over a faint line where the curve really is.
vec4 paintOverCurve(vec2 p, float dist) {
  vec3 guide = paint(SLATE, sdBezier(p, a, b, c) - 0.012).rgb;
  return vec4(mix(guide, BLUE, inside(dist)), 1.0);
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The guess that set out from A.
  float fromA = search(p, 0.0, apex());
  // The guess that set out from C.
  float fromC = search(p, 1.0, apex());
  // The curve's point at the first.
  vec2 first = bezierPoint(fromA, a, b, c);
  // Its point at the second.
  vec2 second = bezierPoint(fromC, a, b, c);
  // The distance to the nearer.
  float toPath = min(distance(p, first), distance(p, second));
  fragColor = paintOverCurve(p, toPath - 0.07);
}
