#version 300 es
// A ring that should glow all round its outline.
#pragma fragscope vertex "lit.vert"
#pragma fragscope mesh torus
precision highp float;

uniform vec3 cameraPosition;
in vec3 worldNormal;
in vec3 viewNormal;
in vec3 worldPosition;
out vec4 fragColor;

void main() {
  vec3 normal = normalize(worldNormal);
  vec3 toEye = normalize(cameraPosition - worldPosition);
  float facing = dot(normal, toEye);
  float rim = pow(1.0 - clamp(facing, 0.0, 1.0), 2.0);
  fragColor = vec4(mix(vec3(0.2, 0.1, 0.25), vec3(1.0, 0.6, 0.85), rim), 1.0);
}
