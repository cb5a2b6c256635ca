#version 300 es
// GLSL leaves these undefined, yet Mesa and NVIDIA's driver agree, and public shaders count on them.
precision highp float;
out vec4 color;
vec2 repeated(vec2 p, vec2 period) { return mod(p, period); }
void main() {
  int behind = int(gl_FragCoord.x) - 5;
  color.xy = repeated(gl_FragCoord.xy, vec2(2.0, 0.0));
  vec2 v = floor(gl_FragCoord.xy);
  float late = v.x * (v.x += 1.0);
  color.zw = vec2(behind % 8, late); // expect: 1.5 2.5 6 16
}
