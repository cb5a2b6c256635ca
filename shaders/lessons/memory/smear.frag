#version 300 es
// A glider that is only copied from frame to frame, through a linear filter.
#pragma fragscope size 16 8
#pragma fragscope pass "Buffer A" "smear.glsl"
precision highp float;
precision highp sampler2D;

uniform sampler2D latest; // @texture "Buffer A" nearest
out vec4 fragColor;

void main() {
  float alive = texelFetch(latest, ivec2(gl_FragCoord.xy), 0).r;
  vec3 color = mix(vec3(0.05, 0.07, 0.12), vec3(0.5, 0.9, 0.6), alive);
  fragColor = vec4(color, 1.0);
}
