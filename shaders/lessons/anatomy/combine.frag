#version 300 es
// Two distances made into one: union, difference and intersection.
precision highp float;
#include "ink.glsl"

uniform int operation; // Which way to combine them. @choices Union Difference Intersection
uniform vec2 center;   // The disc's centre. @handle centered @default 0.42 0.3

out vec4 fragColor; // The pixel's red, green, blue and opacity.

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
  // Faint outlines of the two shapes.
  float guides = 0.3 * inside(min(abs(square), abs(disc)) - 0.004);
  fragColor = vec4(mix(PAPER, BLUE, max(inside(dist), guides)), 1.0);
}
