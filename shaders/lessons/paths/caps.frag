#version 300 es
// Three ways to end a stroke.
precision highp float;
#include "pen.glsl"

uniform int cap;         // The shape of the ends. @choices Butt Square Round
uniform vec2 a;          // One end. @handle centered "A" @default -0.7 -0.45
uniform vec2 b;          // The other end. @handle centered "B" @default 0.5 0.05
uniform float halfWidth; // Half the stroke's thickness. @range 0 0.4 @default 0.26

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position.
  vec2 p = position();
  // An arrow of length 1, from A towards B.
  vec2 ahead = unit(b - a);
  // How far the pixel is along the stroke from A.
  float along = dot(p - a, ahead);
  // How far it is to the stroke's left.
  float across = dot(p - a, leftOf(ahead));
  // How far it is past the nearer end: negative between them.
  float past = max(-along, along - distance(a, b));
  // Negative inside the stroke.
  float dist = max(abs(across) - halfWidth, past);
  if (cap == 1) {
    dist = max(abs(across), past) - halfWidth;
  } else if (cap == 2) {
    dist = length(vec2(across, max(past, 0.0))) - halfWidth;
  }
  fragColor = paint(SLATE, dist);
}
