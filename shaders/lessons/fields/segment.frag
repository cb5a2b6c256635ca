#version 300 es
// A segment, and the capsule around it.
precision highp float;
#include "heat.glsl"
#include "nearest.glsl"

uniform vec2 a;       // One end. @handle centered "A" @default -0.6 -0.35
uniform vec2 b;       // The other end. @handle centered "B" @default 0.55 0.3
uniform float radius; // Half the thickness. @range 0 0.5 @default 0

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position.
  vec2 p = position();
  // The segment's length, squared, and never quite 0.
  float lengthSq = max(dot(b - a, b - a), 1e-12);
  // The share of the way from A to B.
  float t = clamp(dot(p - a, b - a) / lengthSq, 0.0, 1.0);
  // The nearest point of the segment.
  vec2 nearest = mix(a, b, t);
  // The distance to the capsule.
  float dist = distance(p, nearest) - radius;
  fragColor = vec4(heatMap(dist), 1.0);
}
