#version 300 es
// A box and a ball, combined.
precision highp float;
#include <sdf3d.glsl>
#include <ops.glsl>
#include "studio.glsl"

uniform int operation; // How to combine them. @choices Union Intersection Subtraction Smooth
uniform float lift;    // The ball's height. @range 0 1.4 @default 0.5
uniform float k;       // The smooth union's blend. @range 0 1 @default 0.4

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec3 SIZE = vec3(0.75, 0.5, 0.75);
const vec3 BOX_CENTRE = vec3(0.0, -0.4, 0.0);
const float RADIUS = 0.65;

vec3 ballCentre() {
  return vec3(0.3, lift - 0.3, 0.3);
}

// For the figure's marks: a corner of the box, by the signs of its coordinates.
vec3 corner(int x, int y, int z) {
  return BOX_CENTRE + SIZE * vec3(x, y, z);
}

float scene(vec3 p) {
  // The distance to the box.
  float box = sdBox(p - BOX_CENTRE, SIZE);
  // The distance to the ball.
  float ball = sdSphere(p - ballCentre(), RADIUS);
  if (operation == 0) return min(box, ball);
  if (operation == 1) return max(box, ball);
  if (operation == 2) return max(box, -ball);
  return opSmoothUnion(box, ball, k);
}

void main() {
  fragColor = vec4(photograph(), 1.0);
}
