#version 300 es
// A whole ray marcher: a ball on a floor, shaded by how far away it is.
precision highp float;
#include "../anatomy/ink.glsl"

uniform int maxSteps; // When to give up. @range 1 100 1 @default 100
uniform bool honest;  // Paint the rays that gave up pink.

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec3 EYE = vec3(0.0, 0.0, 3.0);
const vec3 PINK = vec3(1.0, 0.2, 0.6);

float scene(vec3 point) {
  return min(length(point) - 1.0, point.y + 1.0);
}

void main() {
  // The way this pixel looks.
  vec3 direction = normalize(vec3(position(), -1.6));
  // How far its ray has come.
  float travelled = 0.0;
  // Whether it has reached a surface.
  bool hit = false;
  for (int i = 0; i < maxSteps; i++) {
    // The distance from there to the nearest surface.
    float dist = scene(EYE + travelled * direction);
    hit = dist < 0.001;
    if (hit || travelled > 100.0) break;
    travelled += dist;
  }
  // Near things are bright.
  vec3 color = WHITE * min(2.0 / travelled, 1.0);
  if (honest && !hit && travelled <= 100.0) color = PINK;
  fragColor = vec4(color, 1.0);
}
