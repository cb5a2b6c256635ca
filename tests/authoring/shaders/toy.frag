// Created by B. Sculptor.
#include <sdf2d.glsl>
#pragma fragscope channel 0 noise
uniform float size;       // @default 0.6
uniform sampler2D tiles;  // @texture checker
#if HW_PERFORMANCE == 1
float pulse = 0.5 + 0.1 * iTime;
#endif

void mainImage(out vec4 color, in vec2 pixel) {
  vec2 p = (2.0 * pixel - iResolution.xy) / iResolution.y;
  float dist = sdRoundedBox(p, vec2(size), 0.2);
  color.rg = vec2(dist * pulse + 0.5, textureLod(iChannel0, p * 0.02, 0.0).r);
  color.b = texelFetch(tiles, ivec2(pixel), 0).r * iChannelResolution[0].x / 512.0;
}
