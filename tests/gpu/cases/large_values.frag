#version 300 es
precision highp float;
out vec4 color;
void main() {
  mat4 m = mat4(gl_FragCoord.x);
  float table[70];
  table[69] = m[3][3];
  table[1] = 2.0;
  color = vec4(table[69], table[1], table[0], m[0][1]); // expect: 3.5 2 0 0
}
