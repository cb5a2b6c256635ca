#version 300 es
// An inner shadow and a drop shadow.
precision highp float;
#include <sdf2d.glsl>
#include <edges.glsl>
#include "../anatomy/ink.glsl"

uniform vec2 offset; // Where the drop shadow falls. @handle centered @default 0.2 -0.15
uniform float blur;  // Half the width of the drop shadow's fade. @range 0.005 0.3 @default 0.12
uniform float depth; // How far in the inner shadow reaches. @range 0.005 0.4 @default 0.15

out vec4 fragColor; // The pixel's red, green, blue and opacity.

float shape(vec2 point) {
  return sdCross(point, 0.55, 0.14) - 0.1;
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The distance to the shape.
  float dist = shape(p);
  // How much of the pixel the shape covers.
  float fill = fillCoverage(dist, pixelSize(p));
  // The distance to a copy of it, moved by `offset`.
  float moved = shape(p - offset);
  // The drop shadow: that copy, with a very soft edge.
  float drop = 1.0 - smoothstep(-blur, blur, moved);
  // The inner shadow: 1 just inside the rim, and 0 deep inside.
  float rim = clamp(1.0 + dist / depth, 0.0, 1.0) * fill;
  // The background's colour.
  vec3 ground = WHITE * (1.0 - 0.5 * drop);
  // The shape's colour.
  vec3 face = BLUE * (1.0 - 0.55 * rim * rim);
  fragColor = vec4(mix(ground, face, fill), 1.0);
}
