#version 300 es
// The field that is part of the way from a star's to a circle's.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"

uniform float amount; // 0 at the star and 1 at the circle. @range 0 1 @default 0.5

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's position.
  vec2 p = position();
  // The distance to the star.
  float star = sdStar(p, 0.85, 0.33, 5);
  // The distance to the circle.
  float disc = sdCircle(p, 0.7);
  // The blended field: a bound.
  float dist = mix(star, disc, amount);
  fragColor = vec4(heatMap(dist), 1.0);
}
