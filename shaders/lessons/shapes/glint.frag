#version 300 es
// A gem with a glint of the lamp on it.
#pragma fragscope vertex "lit.vert"
#pragma fragscope mesh "gem.obj"
precision highp float;

uniform vec3 cameraPosition;
in vec3 worldNormal;
in vec3 worldPosition;
out vec4 fragColor;

const vec3 TO_LAMP = vec3(0.36, 0.48, 0.8);

void main() {
  vec3 normal = worldNormal;
  vec3 toEye = normalize(cameraPosition - worldPosition);
  vec3 halfway = normalize(TO_LAMP + toEye);
  float lamp = max(dot(normal, TO_LAMP), 0.0);
  float glint = pow(max(dot(normal, halfway), 0.0), 60.0);
  fragColor = vec4((0.15 + 0.85 * lamp) * vec3(0.1, 0.45, 0.4) + 0.8 * glint, 1.0);
}
