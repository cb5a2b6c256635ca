#version 300 es
// A path of three segments: the nearest one decides.
precision highp float;
#include "pen.glsl"

uniform vec2 a;          // The path's start. @handle centered "A" @default -0.9 -0.6
uniform vec2 b;          // Its first corner. @handle centered "B" @default -0.55 0.6
uniform vec2 c;          // Its second corner. @handle centered "C" @default 0.65 0.55
uniform vec2 d;          // Its end. @handle centered "D" @default 0.85 -0.3
uniform float halfWidth; // Half the stroke's thickness. @range 0 0.3 @default 0.12

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// The point of a segment that is nearest to `p`.
vec2 nearestOn(vec2 p, vec2 from, vec2 to) {
  float t = dot(p - from, to - from) / max(dot(to - from, to - from), 1e-12);
  return mix(from, to, clamp(t, 0.0, 1.0));
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The distance to the first segment.
  float toAB = distance(p, nearestOn(p, a, b));
  // The distance to the second.
  float toBC = distance(p, nearestOn(p, b, c));
  // The distance to the third.
  float toCD = distance(p, nearestOn(p, c, d));
  // The distance to the whole path.
  float toPath = min(toAB, min(toBC, toCD));
  // The distance to the stroke's outline: negative inside.
  float dist = toPath - halfWidth;
  fragColor = paint(SLATE, dist);
}
