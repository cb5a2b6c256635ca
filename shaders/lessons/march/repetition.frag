#version 300 es
// One ball, repeated over a floor. The pole marks the origin.
precision highp float;
#include <sdf3d.glsl>
#include "studio.glsl"

uniform int wrap;     // How to fold the floor into one cell. @choices None mod Shifted Centred
uniform float period; // From one ball to the next. @range 0.8 2 @default 1.3

out vec4 fragColor; // The pixel's red, green, blue and opacity.

float scene(vec3 p) {
  // The point's place within its cell.
  vec2 cell = p.xz;
  if (wrap == 1) cell = mod(p.xz, period);
  if (wrap == 2) cell = mod(p.xz, period) - 0.5 * period;
  if (wrap == 3) cell = p.xz - period * round(p.xz / period);
  // The distance to the one ball.
  float ball = sdSphere(vec3(cell.x, p.y, cell.y), 0.35);
  // The distance to the pole.
  float pole = sdCapsule(p, vec3(0.0), vec3(0.0, 1.0, 0.0), 0.03);
  return min(ball, pole);
}

void main() {
  fragColor = vec4(photograph(), 1.0);
}
