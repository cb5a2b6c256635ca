#version 300 es
// A straight edge sliding over a few very large pixels. The shape is to its left.
precision highp float;

#pragma fragscope size 5 3

uniform float edge; // Where the outline is, in pixels from the left. @range 1 4 0.05 @default 2.2

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's centre.
  vec2 p = gl_FragCoord.xy;
  // From there to the outline, in pixels: negative inside.
  float dist = p.x - edge;
  // The share of the pixel's square that is inside.
  float coverage = clamp(0.5 - dist, 0.0, 1.0);
  fragColor = vec4(mix(vec3(0.07, 0.08, 0.11), vec3(0.2, 0.34, 0.55), coverage), 1.0);
}
