#version 300 es
// A thin upright stroke sliding over a few very large pixels.
precision highp float;

#pragma fragscope size 5 3

uniform float middle;    // Where the stroke is, in pixels from the left. @range 1 4 0.025 @default 2.575
uniform float thickness; // Its width, in pixels. @range 0 1.5 0.05 @default 0.25

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec3 PAPER = vec3(0.07, 0.08, 0.11);
const vec3 BLUE = vec3(0.3, 0.5, 0.8);

// The x at which a share of this pixel begins, if it is measured from the stroke's side.
float startOf(float share) {
  return gl_FragCoord.x + (middle < gl_FragCoord.x ? share - 0.5 : 0.5 - share);
}

void main() {
  // The pixel's centre.
  vec2 p = gl_FragCoord.xy;
  // From there to the stroke's middle.
  float dist = abs(p.x - middle);
  // The share of the pixel that is past the near edge.
  float near = clamp(0.5 - dist + 0.5 * thickness, 0.0, 1.0);
  // The share that is past the far edge too.
  float far = clamp(0.5 - dist - 0.5 * thickness, 0.0, 1.0);
  // The share between the two.
  float ink = near - far;
  fragColor = vec4(mix(PAPER, BLUE, ink), 1.0);
}
