#version 300 es
uniform mat4 modelViewMatrix;
uniform mat4 projectionMatrix;
uniform float swell; // @range 0 1 @default 0.2
in vec3 position;
in vec3 normal;
in float wear; // No mesh has it.
out vec3 vNormal;
void main() {
  float push = swell * position.y * position.y + wear;
  vec3 moved = position + push * normal;
  vNormal = normal;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(moved, 1.0);
}
