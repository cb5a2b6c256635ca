#version 300 es
precision highp float;
out vec4 color;
void main() {
  int far = int(gl_FragCoord.x) + 100;
  float list[3] = float[](1.0, 2.0, 3.0);
  vec3 v = vec3(4.0, 5.0, 6.0);
  mat2 m = mat2(7.0, 8.0, 9.0, 10.0);
  list[-far] = 11.0;
  color = vec4(list[far], v[uint(far)], m[far][-far], list[0]); // expect: 3 6 9 11
}
