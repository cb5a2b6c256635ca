#version 300 es
// The small flood, with the pixels that it gets wrong in pink.
#pragma fragscope size 32 16
#pragma fragscope pass "Buffer A" "flood.glsl"
precision highp float;
precision highp int;
precision highp sampler2D;
#include "flooding.glsl"
#include "seeds.glsl"

uniform sampler2D latest; // @texture "Buffer A" nearest
uniform vec2 resolution;
uniform int iFrame;
out vec4 fragColor;

void main() {
  vec2 p = gl_FragCoord.xy;
  vec3 news = newsAt(latest, ivec2(p));
  // The distance to the seed that the flood found.
  float flooded = distanceTo(news, p, resolution);
  vec2 closest = SEEDS[0];
  for (int i = 1; i < 3; i++) {
    if (distance(p, SEEDS[i]) < distance(p, closest)) closest = SEEDS[i];
  }
  // The distance to the nearest one, found by trying them all.
  float exact = distance(p, closest);
  vec3 color = exact == 0.0 ? vec3(1.0) : 0.45 * news;
  // Until the fifth round, the flood is only unfinished.
  bool wrong = iFrame >= 5 && flooded > exact + 0.001;
  fragColor = vec4(wrong ? vec3(1.0, 0.25, 0.6) : color, 1.0);
}
