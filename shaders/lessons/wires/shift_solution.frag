#version 300 es
// Move the hole, and not the disc.
precision highp float;
#include <sdf2d.glsl>
#include <ops.glsl>
#include <edges.glsl>

uniform vec2 resolution;
out vec4 fragColor;

float circle1(vec2 p) {
  return sdCircle(p, 0.6);
}

float star1(vec2 p) {
  return sdStar(p, 0.45, 0.2, 5);
}

vec2 move1(vec2 p) {
  return p - vec2(0.5, 0.0);
}

float subtract1(float a, float b) {
  return opSubtract(a, b);
}

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float pixel = pixelSize(p);
  float circle1Dist = circle1(p);
  float star1Dist = star1(move1(p));
  float result = subtract1(circle1Dist, star1Dist);
  fragColor = vec4(vec3(fillCoverage(result, pixel)), 1.0);
}
