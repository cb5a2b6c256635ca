#version 300 es
// Places the four corners of a quad, and gives each a colour.

uniform vec2 resolution;
uniform float lift; // How far the top right corner is pushed up. @range -0.4 0.4 @default 0.2
out vec3 tint;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 place = (corner - 0.5) * vec2(4.2, 1.1);
  if (gl_VertexID == 3) place.y += lift;
  tint = vec3(0.15 + 0.8 * corner, 0.7);
  gl_Position = vec4(place * vec2(resolution.y / resolution.x, 1.0), 0.0, 1.0);
}
