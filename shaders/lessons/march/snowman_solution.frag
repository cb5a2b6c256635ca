#version 300 es
// Build a snowman.
precision highp float;
#include <sdf3d.glsl>
#include <ops.glsl>
#include "studio.glsl"

out vec4 fragColor;

float scene(vec3 p) {
  float body = sdSphere(p - vec3(0.0, -0.5, 0.0), 0.8);
  float head = sdSphere(p - vec3(0.0, 0.7, 0.0), 0.5);
  float snowman = opSmoothUnion(body, head, 0.4);
  return snowman;
}

void main() {
  fragColor = vec4(photograph(), 1.0);
}
