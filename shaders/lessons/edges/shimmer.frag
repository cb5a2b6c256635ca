#version 300 es
// Strokes thinner than a pixel, drifting.
precision highp float;

#pragma fragscope size 60 50

uniform float thickness; // The strokes' width, in pixels. @range 0 2 @default 0.25
uniform bool fade;       // Subtract the stroke's far edge.
uniform float drift;     // How far the strokes have moved, in pixels. @range 0 2 @animate 0.6 bounce

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// The distance to the middle of a level line, a tilted line or a ring.
float middles(vec2 pixel) {
  float level = abs(pixel.y - 4.5);
  float tilted = abs(dot(pixel - vec2(30.0, 11.0), vec2(-0.08, 0.9968)));
  float ring = abs(distance(pixel, vec2(30.0, 31.0)) - 14.0);
  return min(level, min(tilted, ring));
}

void main() {
  // The distance to a stroke's middle, in pixels.
  float dist = middles(gl_FragCoord.xy - vec2(0.0, drift));
  // The share of the pixel that is past the near edge.
  float near = clamp(0.5 - dist + 0.5 * thickness, 0.0, 1.0);
  // The share that is past the far edge too.
  float far = clamp(0.5 - dist - 0.5 * thickness, 0.0, 1.0);
  // How much of the pixel is inked.
  float ink = fade ? near - far : near;
  fragColor = vec4(vec3(ink), 1.0);
}
