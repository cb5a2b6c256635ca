#version 300 es
// A corner that falls between four texels.
precision highp float;
#include "pen.glsl"

uniform vec2 corner; // The true corner. @handle centered @default 0 0

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// The true distance to a shape that lies left of the corner and below it.
float stored(vec2 texel) {
  return sdBox(texel - corner + 4.0, vec2(4.0));
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The centre of the texel to its lower left. Texels are 1 apart.
  vec2 low = floor(p - 0.5) + 0.5;
  // How far the pixel is from there towards the next ones.
  vec2 share = p - low;
  // A blend of the two texels below.
  float below = mix(stored(low), stored(low + vec2(1, 0)), share.x);
  // A blend of the two above.
  float above = mix(stored(low + vec2(0, 1)), stored(low + 1.0), share.x);
  // A blend of those blends.
  float dist = mix(below, above, share.y);
  fragColor = paint(SLATE, dist);
}
