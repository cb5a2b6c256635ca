#version 300 es
// Hands on each corner's normal and position, in the world's space and in the camera's.

in vec3 position;
in vec3 normal;
uniform vec3 camera; // @orbit @default 0.5 0.3 2.7
uniform mat4 modelMatrix, viewMatrix, projectionMatrix;
out vec3 worldNormal, worldPosition, viewNormal, viewPosition;

void main() {
  worldNormal = mat3(modelMatrix) * normal;
  worldPosition = (modelMatrix * vec4(position, 1.0)).xyz;
  viewNormal = mat3(viewMatrix) * worldNormal;
  viewPosition = (viewMatrix * vec4(worldPosition, 1.0)).xyz;
  gl_Position = projectionMatrix * vec4(viewPosition, 1.0);
}
