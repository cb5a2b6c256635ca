#version 300 es
// Every eighth frame plants a seed in each inked pixel. Seven rounds follow.
precision highp float;
precision highp int;
precision highp sampler2D;
#include "flooding.glsl"

uniform sampler2D drawing; // @texture "Buffer A" nearest
uniform sampler2D last; // @texture "Buffer B" nearest
uniform vec2 resolution;
uniform int iFrame;
out vec4 fragColor;

void main() {
  vec2 p = gl_FragCoord.xy;
  int turn = iFrame % 8;
  if (turn == 0) {
    float ink = texelFetch(drawing, ivec2(p), 0).r;
    fragColor = vec4(ink * newsOfSeed(p, resolution), 1.0);
    return;
  }
  int jump = 128 >> turn;
  // The best news so far, and how far off its seed is.
  vec3 best = vec3(0.0);
  float nearest = distanceTo(best, p, resolution);
  for (int i = 0; i < 9; i++) {
    ivec2 way = ivec2(i % 3, i / 3) - 1;
    vec3 news = newsAt(last, ivec2(p) + jump * way);
    float dist = distanceTo(news, p, resolution);
    if (dist < nearest) {
      nearest = dist;
      best = news;
    }
  }
  fragColor = vec4(best, 1.0);
}
