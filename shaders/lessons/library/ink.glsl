#version 300 es
// A preview for essays/library.md: an amount or a colour, from a position or a star's field.
precision highp float;
LIBRARY
#include <sdf2d.glsl>
#include "../anatomy/ink.glsl"

out vec4 fragColor;

void main() {
  vec2 p = position();
  float pixel = 2.0 / resolution.y;
  float dist = sdStar(p, 0.7, 0.35, 5);
  vec3 shown = vec3(EXAMPLE);
  fragColor = vec4(shown, 1.0);
}
