// How the figures of "Paths and letters" read the textures that letter.ts writes.
#include "pen.glsl"

const float SIZE = 24.0;  // The texture's width and height, in texels.
const float SPREAD = 8.0; // The distance from black to white, in texels.

// The texel that `place` lies in. Beyond the texture, the border goes on.
vec3 texelAt(highp sampler2D image, vec2 place) {
  return texelFetch(image, ivec2(clamp(place, 0.0, SIZE - 1.0)), 0).rgb;
}

// A blend of the four texels around `place`. `texture(image, place / SIZE)` does this in hardware,
// but with so few digits that the steps would show at these zooms.
vec3 blendAt(highp sampler2D image, vec2 place) {
  vec2 low = floor(place - 0.5);
  vec2 share = place - 0.5 - low;
  vec3 below = mix(texelAt(image, low), texelAt(image, low + vec2(1.0, 0.0)), share.x);
  vec3 above = mix(texelAt(image, low + vec2(0.0, 1.0)), texelAt(image, low + 1.0), share.x);
  return mix(below, above, share.y);
}
