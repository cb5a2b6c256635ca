#version 300 es
// Two straight edges and a casting vote make a corner.
precision highp float;
#include "pen.glsl"

uniform vec2 corner; // Where the edges cross. @handle centered @default 0 0
uniform float blue;  // The third distance, the same everywhere. @range -2 2 @default 2

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// A dim light for each channel that says "inside", and white for the result.
vec4 paintVotes(vec3 three, float dist) {
  vec3 votes = vec3(inside(three.r), inside(three.g), inside(three.b));
  return vec4(mix(0.4 * votes, WHITE, inside(abs(dist) - 0.012)) + 0.12 * inside(dist), 1.0);
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The distance to the upright edge, carried on for ever.
  float red = p.x - corner.x;
  // The distance to the level one.
  float green = p.y - corner.y;
  // The middle one of the three.
  float dist = median(vec3(red, green, blue));
  fragColor = paintVotes(vec3(red, green, blue), dist);
}
