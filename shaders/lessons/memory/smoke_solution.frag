#version 300 es
// A ring of coloured smoke, blown across the picture.
#pragma fragscope size 96 64
#pragma fragscope pass "Buffer A" "smoke_solution.glsl"
precision highp float;
precision highp sampler2D;

uniform sampler2D latest; // @texture "Buffer A" nearest
out vec4 fragColor;

void main() {
  vec3 smoke = texelFetch(latest, ivec2(gl_FragCoord.xy), 0).rgb;
  fragColor = vec4(vec3(0.14, 0.18, 0.3) + smoke, 1.0);
}
