#version 300 es
// A circle at the origin, wired into a node that moves it.
precision highp float;
#include <sdf2d.glsl>
#include <edges.glsl>

uniform vec2 resolution;
uniform vec2 offset; // How far to move it. @handle centered @default 0.95 0
out vec4 fragColor;

const float RADIUS = 0.4;

float circle1(vec2 p) {
  return sdCircle(p, RADIUS);
}

vec2 move1(vec2 p) {
  return p - offset;
}

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float pixel = pixelSize(p);
  vec2 move1Pos = move1(p);
  float circle1Dist = circle1(move1Pos);
  fragColor = vec4(vec3(0.3, 0.56, 0.9) * fillCoverage(circle1Dist, pixel), 1.0);
}
