#version 300 es
// Two rows of posts that run away from the camera. Each should be ten pixels wide.

in vec2 position; // x picks the side of a post, and y its foot or its top.
uniform vec2 resolution;
uniform mat4 viewMatrix, projectionMatrix;
out float along;

void main() {
  along = float(gl_InstanceID / 2) / 6.0;
  float row = gl_InstanceID % 2 == 0 ? -1.3 : 1.3;
  vec3 place = vec3(row, 1.6 * position.y - 0.8, mix(0.9, -7.0, along * along));
  vec4 clip = projectionMatrix * viewMatrix * vec4(place, 1.0);
  float pixels = position.x < 0.5 ? -5.0 : 5.0;
  float offset = 2.0 * pixels / resolution.x;
  gl_Position = clip + vec4(offset, 0.0, 0.0, 0.0);
}
