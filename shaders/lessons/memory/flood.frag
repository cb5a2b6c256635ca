#version 300 es
// Jump flooding on a small board, a round a frame.
#pragma fragscope size 32 16
#pragma fragscope pass "Buffer A" "flood.glsl"
precision highp float;
precision highp sampler2D;

uniform sampler2D latest; // @texture "Buffer A" nearest
out vec4 fragColor;

void main() {
  fragColor = texelFetch(latest, ivec2(gl_FragCoord.xy), 0);
}
