#version 300 es
precision highp float;
in vec2 uv;
in vec4 whole;
layout(location = 0) out vec3 shade;
void main() {
  float slope = dFdx(uv.x) + dFdy(uv.y);
  shade = vec3(uv.x, slope, whole.w + gl_FragCoord.z); // expect: 0.4375 0.25 1.5 1
}
