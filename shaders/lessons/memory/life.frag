#version 300 es
// The Game of Life, to draw on. Cells that have died leave a glow.
#pragma fragscope size 72 48
#pragma fragscope pass "Buffer A" "life.glsl"
precision highp float;
precision highp sampler2D;

uniform sampler2D latest; // @texture "Buffer A" nearest
out vec4 fragColor;

void main() {
  vec4 cell = texelFetch(latest, ivec2(gl_FragCoord.xy), 0);
  vec3 ground = mix(vec3(0.05, 0.07, 0.12), vec3(0.1, 0.3, 0.45), cell.g);
  fragColor = vec4(mix(ground, vec3(0.6, 0.95, 0.7), cell.r), 1.0);
}
