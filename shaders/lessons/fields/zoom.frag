#version 300 es
// Three ways to fill a shape, down to a thousandth of its size.
precision highp float;
#include <sdf2d.glsl>
#include "../anatomy/ink.glsl"

#pragma fragscope size 120 90

uniform int edge;    // How to turn distance into ink. @choices step smoothstep ramp
uniform float power; // The zoom is 10 to this power. @range 0 3 @default 0

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// Each shape is a tenth the size of the last, and a tenth as far from the origin.
float shapes(vec2 point) {
  float box = sdRoundedBox(point - vec2(-0.7, -0.1), vec2(0.52, 0.7), 0.4);
  float hexagon = sdHexagon(point - vec2(0.07, 0.02), 0.045);
  float plus = sdCross(point - vec2(-0.007, -0.002), 0.005, 0.0016);
  return min(min(box, hexagon), min(plus, sdStar(point, 0.0008, 0.00035, 5)));
}

void main() {
  // How many times the picture is enlarged.
  float zoom = pow(10.0, power);
  // The distance to the nearest shape.
  float dist = shapes(position() / zoom);
  // How much `dist` changes from this pixel to its neighbours.
  float w = max(fwidth(dist), 1e-12);
  // How much of the pixel is inked.
  float ink = step(dist, 0.0);
  if (edge == 1) ink = 1.0 - smoothstep(-w, w, dist);
  if (edge == 2) ink = clamp(0.5 - dist / w, 0.0, 1.0);
  // The width of the `smoothstep`'s fade, in pixels.
  float fadePx = w * zoom * resolution.y;
  fragColor = vec4(mix(PAPER, BLUE, ink), 1.0);
}
