#version 300 es
// One generation of Life a frame.
precision highp float;
precision highp int;
precision highp sampler2D;
#include "glider.glsl"

uniform sampler2D last; // @texture "Buffer A" nearest
uniform int iFrame;
out vec4 fragColor;

// A cell of the last frame: 1 if it was alive. The edges wrap round.
int cellAt(ivec2 cell) {
  ivec2 size = textureSize(last, 0);
  return int(texelFetch(last, (cell + size) % size, 0).r);
}

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  int was = cellAt(cell);
  int neighbours = 0;
  for (int y = -1; y <= 1; y++) {
    for (int x = -1; x <= 1; x++) {
      if (x == 0 && y == 0) continue;
      neighbours += cellAt(cell + ivec2(x, y));
    }
  }
  bool lives = neighbours == 3 || (neighbours == 2 && was == 1);
  float alive = iFrame == 0 ? glider(cell % 8 - ivec2(1, 4)) : float(lives);
  fragColor = vec4(vec3(alive), 1.0);
}
