#version 300 es
// The distance to whatever the reader draws, by jump flooding.
#pragma fragscope size 96 64
#pragma fragscope pass "Buffer A" "field_ink.glsl"
#pragma fragscope pass "Buffer B" "field_flood.glsl"
#pragma fragscope pass "Buffer C" "field_done.glsl"
precision highp float;
precision highp sampler2D;

uniform sampler2D drawing; // @texture "Buffer A" nearest
uniform sampler2D field; // @texture "Buffer C" nearest
out vec4 fragColor;

void main() {
  vec2 p = gl_FragCoord.xy;
  // The distance to the nearest ink, in pixels.
  float dist = 64.0 * texelFetch(field, ivec2(p), 0).r;
  float bands = 0.8 + 0.2 * cos(radians(60.0) * mod(dist, 6.0));
  vec3 color = vec3(0.95, 0.6, 0.25) * bands * exp(-dist / 30.0);
  float ink = texelFetch(drawing, ivec2(p), 0).r;
  fragColor = vec4(mix(color, vec3(1.0), ink), 1.0);
}
