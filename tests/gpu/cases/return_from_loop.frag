#version 300 es
precision highp float;
out vec4 color;
float tests;
float firstOver(float limit) {
  for (float x = 0.0; tests++ < 20.0; x++) {
    int tries = 2;
    do {
      if (x > limit) return x;
      if (tries == 2) continue;
    } while (--tries > 0);
  }
  return -1.0;
}
void main() {
  float found = firstOver(gl_FragCoord.x);
  color = vec4(found, tests, 0.0, 1.0); // expect: 4 5 0 1
}
