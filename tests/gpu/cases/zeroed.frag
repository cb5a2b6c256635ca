#version 300 es
precision highp float;
out vec4 color;
struct Ray { vec3 origin; float steps[3]; };
float total;
Ray rays[2];
void addTo(out vec4 sum) { sum += 0.25; }
float noReturn(float x) { if (x < 0.0) return 1.0; }
void main() {
  vec4 sum = vec4(9.0);
  addTo(sum);
  for (int i = 0; i < 3; i++) {
    float fresh;
    fresh += 1.0;
    total += fresh + rays[1].steps[i];
  }
  color = vec4(sum.x, total, noReturn(gl_FragCoord.x), color.a); // expect: 0.25 3 0 0
}
