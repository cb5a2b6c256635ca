#version 300 es
// A trail in floats, above the same trail in 8 bits.
#pragma fragscope size 96 48
#pragma fragscope pass "Buffer A" "bytes.glsl"
precision highp float;
precision highp sampler2D;

uniform sampler2D latest; // @texture "Buffer A" nearest
out vec4 fragColor;

void main() {
  float level = texelFetch(latest, ivec2(gl_FragCoord.xy), 0).r;
  fragColor = vec4(vec3(level / 255.0), 1.0);
}
