#version 300 es
#define SCALE 0.8
uniform float time;
out vec2 place[2];
flat out int corner;
float calls = 0.0;

void main() {
  calls += 1.0;
  corner = gl_VertexID;
  place[0] = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  place[1] = vec2(0.1 * calls * time);
  gl_Position = vec4(SCALE * (2.0 * place[0] - 1.0), 0.0, 1.0 + place[0].y);
}
