#version 300 es
#include "segment_quad.glsl"

uniform float thickness; // The quad's height, before zoom. @range 0.04 0.8 @default 0.2

void main() {
  placeQuad(thickness, 0.0);
}
