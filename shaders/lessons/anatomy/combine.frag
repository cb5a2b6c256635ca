#version 300 es
// Two distances made into one: union, difference and intersection.
precision highp float;
#include "ink.glsl"

uniform int operation; // Which way to combine them. @choices Union Difference Intersection
uniform vec2 center;   // The disc's centre. @handle centered @default 0.42 0.3

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// Fills the result, over faint outlines of the two shapes.
vec4 paint(float result, float a, float b) {
  float guides = 0.35 * inside(min(abs(a), abs(b)) - 0.004);
  return vec4(mix(PAPER, BLUE, max(inside(result), guides)), 1.0);
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The distance to the square.
  float square = squareDistance(p + 0.15, 0.5);
  // The distance to the disc.
  float disc = distance(p, center) - 0.45;
  // The two combined.
  float dist = min(square, disc);
  if (operation == 1) {
    dist = max(square, -disc);
  } else if (operation == 2) {
    dist = max(square, disc);
  }
  fragColor = paint(dist, square, disc);
}
