#version 300 es
// The nearest point of a segment, found for every pixel of the picture.
precision highp float;
#include "ink.glsl"

uniform vec2 pointA; // The line's start. @handle centered "A" @default -0.9 -0.5
uniform vec2 pointB; // The line's end. @handle centered "B" @default 0.85 -0.05

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec3 SLATE = vec3(0.17, 0.2, 0.28);

void main() {
  // The pixel's position.
  vec2 p = position();
  // The arrow from A to B.
  vec2 ab = pointB - pointA;
  // The arrow from A to the pixel.
  vec2 fromA = p - pointA;
  // The length of AB, kept above zero.
  float lineLength = max(length(ab), 1e-4);
  // The length of the shadow that `fromA` casts along AB: negative behind A.
  float shadow = dot(fromA, ab) / lineLength;
  // That shadow as a share of AB.
  float share = shadow / lineLength;
  // That share, held between 0 and 1.
  float t = clamp(share, 0.0, 1.0);
  // The point of the segment nearest to the pixel.
  vec2 projection = mix(pointA, pointB, t);
  // The distance to that point.
  float dist = distance(p, projection);
  fragColor = vec4(mix(PAPER, SLATE, inside(dist - 0.2)), 1.0);
}
