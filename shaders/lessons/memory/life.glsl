#version 300 es
// Red is 1 where a cell is alive. Green is a fading trail of that.
precision highp float;
precision highp int;
precision highp sampler2D;
#include <noise.glsl>

uniform sampler2D last; // @texture "Buffer A" nearest
uniform int iFrame;
uniform vec4 iMouse;
uniform int pace; // Frames from one generation to the next. @label "frames a generation" @range 2 30 @default 6
out vec4 fragColor;

// A cell of the last frame: 1 if it was alive. The edges wrap round.
int cellAt(ivec2 cell) {
  ivec2 size = textureSize(last, 0);
  return int(texelFetch(last, (cell + size) % size, 0).r);
}

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  vec4 before = texelFetch(last, cell, 0);
  float alive = before.r;
  // Life waits while the reader draws.
  if (iMouse.z > 0.0) {
    // A solid line would die of crowding at once, so the brush is a spray.
    bool sprayed = distance(gl_FragCoord.xy, iMouse.xy) < 4.0 && hashCell(cell) < 0.4;
    alive = max(alive, float(sprayed));
  } else if (iFrame % pace == 0) {
    int neighbours = -cellAt(cell);
    for (int i = 0; i < 9; i++) {
      neighbours += cellAt(cell + ivec2(i % 3, i / 3) - 1);
    }
    alive = float(neighbours == 3 || (neighbours == 2 && alive == 1.0));
  }
  fragColor = vec4(alive, max(0.97 * before.g, alive), 0.0, 1.0);
}
