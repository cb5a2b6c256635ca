#version 300 es
// One triangle with a red, a green and a blue corner. The blue one can go into the distance
// without moving on the screen.

uniform float far; // How many times farther off the blue corner is. @range 1 8 @default 1
out vec3 tint;

void main() {
  vec2 places[3] = vec2[](vec2(-0.8, -0.8), vec2(0.8, -0.8), vec2(0.0, 0.8));
  float w = gl_VertexID == 2 ? far : 1.0;
  tint = vec3(equal(ivec3(gl_VertexID), ivec3(0, 1, 2)));
  gl_Position = vec4(places[gl_VertexID] * w, 0.0, w);
}
