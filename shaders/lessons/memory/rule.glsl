#version 300 es
// One generation a frame, by John Conway's rule.
precision highp float;
precision highp int;
precision highp sampler2D;
#include "glider.glsl"

uniform sampler2D last; // @texture "Buffer A" nearest
uniform int iFrame;
out vec4 fragColor;

const ivec2 AROUND[8] = ivec2[](
  ivec2(-1, -1), ivec2(0, -1), ivec2(1, -1), ivec2(-1, 0),
  ivec2(1, 0), ivec2(-1, 1), ivec2(0, 1), ivec2(1, 1));

// A cell of the last frame: 1 if it was alive. The edges wrap round.
int cellAt(ivec2 cell) {
  ivec2 size = textureSize(last, 0);
  return int(texelFetch(last, (cell + size) % size, 0).r);
}

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  // 1 if this cell was alive a frame ago.
  int was = cellAt(cell);
  // How many of the eight around it were.
  int neighbours = 0;
  for (int i = 0; i < 8; i++) {
    neighbours += cellAt(cell + AROUND[i]);
  }
  bool lives = neighbours == 3 || (neighbours == 2 && was == 1);
  float alive = iFrame == 0 ? glider(cell - ivec2(4, 3)) : float(lives);
  // Only red is read again. Blue shows the frame before.
  fragColor = vec4(alive, alive, was, 1.0);
}
