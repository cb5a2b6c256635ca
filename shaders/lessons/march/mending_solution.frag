#version 300 es
// Mend the squashed ring.
precision highp float;
#include <sdf3d.glsl>
#include "studio.glsl"

out vec4 fragColor;

float scene(vec3 p) {
  vec3 squashed = p * vec3(1.0, 2.0, 1.0);
  float ring = sdTorus(squashed, 1.0, 0.4) / 2.0;
  return ring;
}

void main() {
  fragColor = vec4(photograph(), 1.0);
}
