#version 300 es
// What a pixel ought to show: the share of it that a shape covers.
precision highp float;
precision highp int;
#include "../anatomy/ink.glsl"

uniform int side;    // How many samples each large pixel takes along a side. @range 1 8 1 @default 1
uniform vec2 center; // The disc's centre. @handle centered @default -0.8 -0.68

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const float CELL = 0.5;
const float RADIUS = 1.25;

float disc(vec2 point) {
  return distance(point, center) - RADIUS;
}

void main() {
  // The place in the picture.
  vec2 p = position();
  // The bottom left corner of the large pixel.
  vec2 corner = CELL * floor(p / CELL);
  // Its centre.
  vec2 middle = corner + 0.5 * CELL;
  // From there to the outline, in large pixels.
  float dist = disc(middle) / CELL;
  // The distance between samples.
  float spacing = CELL / float(side);
  // How many of its samples are inside the disc.
  int hits = 0;
  for (int i = 0; i < side * side; i++) {
    if (disc(corner + spacing * (vec2(i % side, i / side) + 0.5)) < 0.0) hits++;
  }
  // The share that are.
  float coverage = float(hits) / float(side * side);

  vec2 local = p - corner;
  vec2 fromCenter = abs(p - middle);
  vec2 nearestSample = corner + spacing * (floor(local / spacing) + 0.5);
  vec3 color = mix(vec3(0.1, 0.12, 0.16), 0.55 * BLUE, coverage);
  color = mix(PAPER, color, inside(max(fromCenter.x, fromCenter.y) - 0.485 * CELL));
  float speck = inside(distance(p, nearestSample) - 0.022 / sqrt(float(side)));
  fragColor = vec4(mix(color, disc(nearestSample) < 0.0 ? WHITE : vec3(0.4), speck), 1.0);
}
