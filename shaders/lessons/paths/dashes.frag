#version 300 es
// Dashes along a curve and the segment after it.
precision highp float;
#include "pen.glsl"

uniform int ruler;   // What the dashes are measured by. @choices t "Arc length"
uniform bool carry;  // Whether the segment counts on from the curve's length.
uniform float dash;  // A dash's length, without its caps. @range 0 0.4 @default 0.1
uniform float gap;   // From one dash to the next, without their caps. @range 0.1 0.4 @default 0.16
uniform float phase; // How many dashes have gone by. @range 0 1 @animate 0.6 loop
uniform vec2 a;      // The start. @handle centered "A" @default -0.95 0.1
uniform vec2 b;      // The control point. @handle centered "B" @default -0.9 0.85
uniform vec2 c;      // Where the curve ends. @handle centered "C" @default 0.95 -0.05
uniform vec2 d;      // Where the segment ends. @handle centered "D" @default -0.6 -0.7

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// The distance to dashes that have crawled on by `phase`.
float dashed(float along, float across) {
  return sdDashes(along - phase * (dash + gap), across, dash, gap, 0.04);
}

// How far from C the segment's nearest point is.
float alongCD(vec2 p) {
  return clamp(dot(p - c, unit(d - c)), 0.0, distance(c, d));
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The parameter of the curve's nearest point.
  float t = bezierNearest(p, a, b, c);
  // That point.
  vec2 nearest = bezierPoint(t, a, b, c);
  // The pixel's distance from it.
  float across = distance(p, nearest);
  // The curve's length.
  float whole = bezierLength(1.0, a, b, c);
  // How far along the path that point is.
  float along = t * whole;
  if (ruler == 1) along = bezierLength(t, a, b, c);
  // The distance to the curve's dashes.
  float curve = dashed(along, across);
  // The same measure, for the segment's nearest point.
  float onward = alongCD(p) + (carry ? whole : 0.0);
  // The distance to the segment's dashes.
  float segment = dashed(onward, sdSegment(p, c, d));
  fragColor = paint(BLUE, min(curve, segment));
}
