#version 300 es
// A hillside seen from the side, where the height above the ground is more than the distance to it.
precision highp float;
#include <noise.glsl>
#include "../anatomy/ink.glsl"

uniform float stride; // The share of the height that a ray dares to step. @range 0.3 1.5 @default 1

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position.
  vec2 p = position();
  // The ground's height beneath it: a steep bank, roughened by noise.
  float ground = 1.1 * smoothstep(-0.2, 0.9, p.x) + 0.3 * fbm(vec2(2.0 * p.x, 7.3), 3) - 0.85;
  // How far above the ground it is.
  float height = p.y - ground;
  // How far a ray would step from here.
  float land = stride * height;
  fragColor = vec4(mix(vec3(0.05, 0.08, 0.13), vec3(0.26, 0.38, 0.14), inside(height)), 1.0);
}
