#version 300 es
// A translucent path, painted a segment at a time or all at once.
precision highp float;
#include "pen.glsl"

uniform int method;    // How the path is painted. @choices "One by one" "One field"
uniform float opacity; // How much a coat of ink hides. @range 0 1 @default 0.5
uniform vec2 a;        // The path's start. @handle centered "A" @default -0.9 -0.3
uniform vec2 b;        // Its first corner. @handle centered "B" @default 0.6 0.7
uniform vec2 c;        // Its second corner. @handle centered "C" @default -0.6 0.7
uniform vec2 d;        // Its end. @handle centered "D" @default 0.9 -0.3

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// Lays this much blue ink on ruled white paper.
vec4 onPaper(float ink) {
  float toRule = abs(mod(position().y, 0.25) - 0.125) - 0.004;
  vec3 paper = WHITE * (1.0 - 0.3 * inside(toRule));
  return vec4(mix(paper, vec3(0.0, 0.25, 0.75), ink), 1.0);
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The distance to the first stroke's outline.
  float ab = sdCapsule(p, a, b, 0.17);
  // The distance to the second's.
  float bc = sdCapsule(p, b, c, 0.17);
  // The distance to the third's.
  float cd = sdCapsule(p, c, d, 0.17);
  // How much of the paper is hidden.
  float ink = 0.0;
  if (method == 0) {
    ink = mix(ink, 1.0, opacity * inside(ab));
    ink = mix(ink, 1.0, opacity * inside(bc));
    ink = mix(ink, 1.0, opacity * inside(cd));
  } else {
    ink = opacity * inside(min(ab, min(bc, cd)));
  }
  fragColor = onPaper(ink);
}
