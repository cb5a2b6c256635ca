#version 300 es
// GLSL leaves these undefined, yet Mesa and NVIDIA's driver agree, and public shaders count on them.
precision highp float;
out vec4 color;
vec2 repeated(vec2 p, vec2 period) { return mod(p, period); }
float shine(float facing, float shininess) { return pow(facing, shininess); }
void main() {
  int behind = int(gl_FragCoord.x) - 5;
  color.xy = repeated(gl_FragCoord.xy, vec2(2.0, 0.0));
  color.zw = vec2(behind % 8, shine(max(float(behind) - 9.0, 0.0), 0.0) <= 1.0); // expect: 1.5 2.5 6 1
}
