#version 300 es
// How a pixel learns its own size from its neighbours.
precision highp float;
#include "quads.glsl"

#pragma fragscope size 6 4

uniform float size; // A pixel's width, in the shape's units. @range 0.5 3 0.5 @default 1

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// A point on the outline, in pixels, and the direction straight out of the shape.
const vec2 ON_EDGE = vec2(1.5, 0.5);
const vec2 OUTWARD = vec2(0.8, 0.6);

// The signed distance to a straight edge, in the shape's units.
float field(vec2 pixel) {
  return size * dot(pixel - ON_EDGE, OUTWARD);
}

void main() {
  // The pixel's centre.
  vec2 p = gl_FragCoord.xy;
  // The centre of its quad's bottom left pixel.
  vec2 first = firstOfQuad();
  // The distance from this pixel to the outline.
  float dist = field(p);
  // Right less left.
  float across = dFdx(dist);
  // Top less bottom.
  float up = dFdy(dist);
  // The filter width.
  float width = abs(across) + abs(up);
  fragColor = tinted(0.75 - 0.17 * dist / size);
}
