// A screen of very large pixels, for stepping.frag and asking.frag.
#include "ink.glsl"

uniform vec2 pointA; // The line's start. @handle centered "A" @default -0.94 -0.56
uniform vec2 pointB; // The line's end. @handle centered "B" @default 0.94 0.44

const float CELL = 0.125;

// The cell that holds a position, in whole numbers.
vec2 cellOf(vec2 p) {
  return floor(p / CELL);
}

// `color`, with the lines between the cells drawn over it.
vec4 withGrid(vec3 color) {
  vec2 fromCenter = abs(position() - (cellOf(position()) + 0.5) * CELL);
  float cell = inside(max(fromCenter.x, fromCenter.y) - 0.46 * CELL);
  return vec4(mix(PAPER, color, cell), 1.0);
}
