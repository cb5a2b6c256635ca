// For jump flooding, by Guodong Rong and Tiow-Seng Tan. A pixel's news is the place of the
// nearest seed that it has heard of, as a share of the picture, and then 1. No news is all zeros.
#pragma once

const float FAR = 1000.0;

vec3 newsOfSeed(vec2 place, vec2 size) {
  return vec3(place / size, 1.0);
}

// In pixels, from `p` to the seed that `news` tells of.
float distanceTo(vec3 news, vec2 p, vec2 size) {
  return news.z == 0.0 ? FAR : distance(p, floor(news.xy * size) + 0.5);
}

// What a pixel knew. Beyond the edge of the picture there is no news.
vec3 newsAt(sampler2D flood, ivec2 pixel) {
  if (pixel != clamp(pixel, ivec2(0), textureSize(flood, 0) - 1)) return vec3(0.0);
  return texelFetch(flood, pixel, 0).xyz;
}
