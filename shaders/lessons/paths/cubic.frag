#version 300 es
// A curve's distance by the formula for a cubic, which fails when the curve is straight.
precision highp float;
#include "pen.glsl"

uniform vec2 a; // The start. @handle centered "A" @default -0.875 -0.625
uniform vec2 b; // The control point. @handle centered "B" @default -0.3 0.85
uniform vec2 c; // The end. @handle centered "C" @default 0.875 -0.375

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// The least and the greatest t for which t³ + k.x t² + k.y t + k.z is 0. They may be the same.
vec2 solveCubic(vec3 k) {
  // Moving t by this much leaves x³ + 3 linear x + 2 constant.
  float shift = k.x / 3.0;
  float linear = k.y / 3.0 - shift * shift;
  float constant = shift * shift * shift + 0.5 * (k.z - shift * k.y);
  float test = constant * constant + linear * linear * linear;
  if (test >= 0.0) {
    // One answer, by Cardano's formula.
    vec2 cubes = vec2(sqrt(test), -sqrt(test)) - constant;
    vec2 roots = sign(cubes) * pow(abs(cubes), vec2(1.0 / 3.0));
    return vec2(roots.x + roots.y - shift);
  }
  // Three, by Viète's. The middle one is a hilltop, and never the nearest.
  float radius = sqrt(-linear);
  float third = acos(clamp(constant / (linear * radius), -1.0, 1.0)) / 3.0;
  return 2.0 * radius * cos(third + vec2(radians(120.0), 0.0)) - shift;
}

// What `slant` has of t², of t and of neither.
vec3 lowerTerms(vec2 p, vec2 bend) {
  vec2 start = b - a;
  float ofT = 2.0 * dot(start, start) + dot(a - p, bend);
  return vec3(3.0 * dot(start, bend), ofT, dot(a - p, start));
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // How the second leg differs from the first.
  vec2 bend = (c - b) - (b - a);
  // What `slant` has of t³.
  float cubed = dot(bend, bend);
  // Its other terms, divided by that.
  vec3 terms = lowerTerms(p, bend) / cubed;
  // The two valleys, kept on the curve.
  vec2 t = clamp(solveCubic(terms), 0.0, 1.0);
  // The curve's point in the first valley.
  vec2 first = bezierPoint(t.x, a, b, c);
  // Its point in the second, which is often the same.
  vec2 second = bezierPoint(t.y, a, b, c);
  // The distance to the curve.
  float toPath = min(distance(p, first), distance(p, second));
  fragColor = paint(BLUE, toPath - 0.07);
}
