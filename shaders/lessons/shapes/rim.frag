#version 300 es
// A ball that glows where its surface turns away from the eye.
#pragma fragscope vertex "lit.vert"
#pragma fragscope mesh sphere
precision highp float;

uniform bool mixed; // Whether the normal is in another space than the eye. @label "mix the spaces"
in vec3 worldNormal;  // The normal, along the world's axes.
in vec3 viewNormal;   // The same normal, along the camera's.
in vec3 viewPosition; // This point, with the camera at the origin.
out vec4 fragColor;

void main() {
  vec3 normal = normalize(mixed ? worldNormal : viewNormal);
  vec3 toEye = normalize(-viewPosition);
  float facing = dot(normal, toEye); // 1 in the middle, and 0 at the outline.
  float rim = pow(1.0 - clamp(facing, 0.0, 1.0), 2.0);
  fragColor = vec4(mix(vec3(0.1, 0.14, 0.3), vec3(0.5, 0.9, 1.0), rim), 1.0);
}
