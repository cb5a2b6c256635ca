#version 300 es
precision highp float;
out vec4 color;
struct Hit { float dist; ivec2 cell; bool inside; };
const float kHalf = 1.0 / 2.0;
void nothing() { return; }
void bump(inout vec2 v, out Hit hit) {
  v.y++;
  hit = Hit(v.x * kHalf, ivec2(v), v.x > 2.0);
}
void main() {
  vec2 p = floor(gl_FragCoord.xy);
  Hit hit;
  float whole, part = modf(p.x * kHalf, whole);
  int left = 2;
  while (bool more = left-- > 0) bump(p, hit);
  for (int i = 0; i < 2; nothing()) p[i++] += part;
  do left++; while (left < 1);
  switch (hit.cell.x) {
    case 3: p *= 2.0; break;
    default: if (p.y > 6.0) discard;
  }
  color = vec4(p, hit.dist, whole); // expect: 7 9 1.5 1
}
