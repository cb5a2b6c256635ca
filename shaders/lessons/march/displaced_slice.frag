#version 300 es
// A slice through the middle of displaced.frag's field.
precision highp float;
#include "../fields/heat.glsl"
#include "ripples.glsl"

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position on the slice. The view is of the ball's right side.
  vec2 p = vec2(0.7, 0.0) + 0.7 * position();
  // The distance to the plain ball.
  float ball = length(p) - 1.0;
  // The field with the ribs.
  float ribbed = ball - height * cos(FREQUENCY * p.y);
  // The most that it can change over one unit.
  float steepest = 1.0 + height * FREQUENCY;
  // What the marcher is told.
  float dist = cure ? ribbed / steepest : ribbed;
  fragColor = vec4(heatMap(dist), 1.0);
}
