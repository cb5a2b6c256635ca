#version 300 es
// A slate to draw on. Buffer A remembers the ink, and this pass colours it.
#pragma fragscope size 96 64
#pragma fragscope pass "Buffer A" "ink.glsl"
precision highp float;
precision highp sampler2D;

uniform sampler2D latest; // @texture "Buffer A" nearest
out vec4 fragColor;

void main() {
  float ink = texelFetch(latest, ivec2(gl_FragCoord.xy), 0).r;
  vec3 color = mix(vec3(0.05, 0.07, 0.12), vec3(0.5, 0.8, 1.0), ink);
  fragColor = vec4(color, 1.0);
}
