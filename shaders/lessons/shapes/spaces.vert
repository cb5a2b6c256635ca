#version 300 es
// Takes each corner of a box through the three matrices, one at a time.

in vec3 position;
in vec3 normal;
uniform float turn;  // How far the box is turned, in degrees. @range -90 90 1 @default 30
uniform float slide; // How far it is moved away from the camera. @range -0.5 4 @default 0
uniform mat4 viewMatrix, projectionMatrix;
out float light;

// Turns a thing about the upright axis, and then moves it along z.
mat4 placement() {
  float c = cos(radians(turn)), s = sin(radians(turn));
  return mat4(c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, 0, 0, -slide, 1);
}

void main() {
  mat4 modelMatrix = placement();
  vec4 inModel = vec4(position, 1.0);       // As the mesh has it.
  vec4 inWorld = modelMatrix * inModel;     // Where it stands in the scene.
  vec4 inView = viewMatrix * inWorld;       // As seen from the camera.
  vec4 inClip = projectionMatrix * inView;  // Ready for the divide.
  vec2 onScreen = inClip.xy / inClip.w;     // From -1 to 1 across the picture.
  gl_Position = inClip;
  light = 0.6 + 0.4 * dot(mat3(modelMatrix) * normal, vec3(-0.48, 0.64, 0.6));
}
