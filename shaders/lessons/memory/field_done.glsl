#version 300 es
// Holds the distances of the last flood that finished, while the next is under way.
precision highp float;
precision highp int;
precision highp sampler2D;
#include "flooding.glsl"

uniform sampler2D flood; // @texture "Buffer B" nearest
uniform sampler2D held; // @texture "Buffer C" nearest
uniform vec2 resolution;
uniform int iFrame;
out vec4 fragColor;

void main() {
  vec2 p = gl_FragCoord.xy;
  // In units of 64 pixels, so that this buffer can be looked at.
  float dist = iFrame == 0 ? FAR : texelFetch(held, ivec2(p), 0).r;
  if (iFrame % 8 == 7) {
    dist = distanceTo(newsAt(flood, ivec2(p)), p, resolution) / 64.0;
  }
  fragColor = vec4(vec3(dist), 1.0);
}
