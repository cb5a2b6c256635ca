#version 300 es
// Puts each corner of the gem on the screen, and gives it a colour.

in vec3 position; // Where the corner is on the gem.
uniform float swell; // How far the top corners are pushed up. @range 0 0.5 @default 0
uniform vec3 camera; // @orbit @default 0.5 0.3 2.7
uniform mat4 viewMatrix, projectionMatrix;
out vec3 tint;

void main() {
  vec3 place = position; // The corner, after any push.
  if (position.y > 0.7) place.y += swell;
  tint = 0.5 + 0.5 * position;
  gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
}
