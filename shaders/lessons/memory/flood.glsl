#version 300 es
// Frame 0 plants the seeds. Each frame after it is one round.
precision highp float;
precision highp int;
precision highp sampler2D;
#include "flooding.glsl"
#include "seeds.glsl"

uniform sampler2D last; // @texture "Buffer A" nearest
uniform vec2 resolution;
uniform int iFrame;
uniform int seeds; // How many seeds there are. @range 1 3 @default 3
out vec4 fragColor;

// In frame 0, each seed has news of itself.
vec3 planted(vec2 p) {
  for (int i = 0; i < seeds; i++) {
    if (iFrame == 0 && p == SEEDS[i]) return newsOfSeed(p, resolution);
  }
  return vec3(0.0);
}

void main() {
  vec2 p = gl_FragCoord.xy;
  // How far away to ask: 16 in frame 1, and then half as far each time.
  int jump = 32 >> min(iFrame, 5);
  // The best news so far, and how far off its seed is.
  vec3 best = planted(p);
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
