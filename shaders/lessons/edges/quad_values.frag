#version 300 es
// The 2×2 quad that a derivative comes from, on the ridge of a stroke.
precision highp float;
#include "quads.glsl"

#pragma fragscope size 6 4

uniform float radius; // The ring's radius, in pixels. @range 6 10 0.05 @default 7.6

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec2 CENTER = vec2(2.7, -6.0);

// The distance to a ring, in pixels.
float ring(vec2 pixel) {
  return abs(distance(pixel, CENTER) - radius);
}

void main() {
  // The distance from this pixel to the ring.
  float dist = ring(gl_FragCoord.xy);
  // Right less left.
  float across = dFdx(dist);
  // Top less bottom.
  float up = dFdy(dist);
  // The centre of the quad's bottom left pixel.
  vec2 first = firstOfQuad();
  // `dist`, as the top left pixel has it.
  float topLeft = ring(first + vec2(0.0, 1.0));
  // And the top right.
  float topRight = ring(first + vec2(1.0, 1.0));
  // And the bottom left.
  float bottomLeft = ring(first);
  // And the bottom right.
  float bottomRight = ring(first + vec2(1.0, 0.0));
  // GPUs differ in which column they subtract, so see which one this one took.
  bool tookLeft = abs(topLeft - bottomLeft - up) < abs(topRight - bottomRight - up);
  // The lower of the two pixels that `up` came from.
  vec2 lower = first + vec2(tookLeft ? 0.0 : 1.0, 0.0);
  fragColor = tinted(exp(-1.5 * dist));
}
