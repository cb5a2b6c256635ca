#version 300 es
#include "segment_quad.glsl"

uniform float thickness; // The quad's height, before zoom. @range 0.04 0.8 @default 0.2

void main() {
  // The quad is taller than the line, to leave room for the plot of the wave.
  placeQuad(thickness, 2.2);
}
