#version 300 es
// One trail, as three screens would draw it.
#pragma fragscope size 96 48
#pragma fragscope pass "Buffer A" "rates_solution.glsl"
precision highp float;
precision highp sampler2D;

uniform sampler2D latest; // @texture "Buffer A" nearest
out vec4 fragColor;

void main() {
  fragColor = texelFetch(latest, ivec2(gl_FragCoord.xy), 0);
}
