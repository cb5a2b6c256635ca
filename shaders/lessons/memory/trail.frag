#version 300 es
// A spark that leaves a fading trail.
#pragma fragscope size 96 64
#pragma fragscope pass "Buffer A" "trail.glsl"
precision highp float;
precision highp sampler2D;

uniform sampler2D latest; // @texture "Buffer A" nearest
out vec4 fragColor;

void main() {
  fragColor = texelFetch(latest, ivec2(gl_FragCoord.xy), 0);
}
