#version 300 es
// The 2×2 quad that a derivative comes from.
precision highp float;

#pragma fragscope size 16 12

uniform float radius; // The ring's radius, in pixels. @range 6 14 @default 10.5

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// The distance to a ring, in pixels.
float ring(vec2 pixel) {
  return abs(distance(pixel, vec2(1.2, -1.7)) - radius);
}

// Brighter near the ring, and tinted like a chessboard of quads.
vec4 shaded(float field, vec2 first) {
  bool odd = (int(first.x) / 2 + int(first.y) / 2) % 2 == 1;
  vec3 tint = odd ? vec3(0.4, 0.68, 1.0) : vec3(0.62, 0.52, 1.0);
  return vec4(tint * (0.22 + 0.78 * exp(-0.7 * field)), 1.0);
}

void main() {
  // The distance from this pixel to the ring.
  float dist = ring(gl_FragCoord.xy);
  // Right less left.
  float across = dFdx(dist);
  // Top less bottom.
  float up = dFdy(dist);
  // The centre of the quad's bottom left pixel.
  vec2 first = 2.0 * floor(gl_FragCoord.xy / 2.0) + 0.5;
  // `dist`, as the top left pixel has it.
  float topLeft = ring(first + vec2(0.0, 1.0));
  // And the top right.
  float topRight = ring(first + vec2(1.0, 1.0));
  // And the bottom left.
  float bottomLeft = ring(first);
  // And the bottom right.
  float bottomRight = ring(first + vec2(1.0, 0.0));
  fragColor = shaded(dist, first);
}
