#version 300 es
// Make two stars of one.
precision highp float;
#include <sdf2d.glsl>
#include <ops.glsl>
#include <edges.glsl>

uniform vec2 resolution;
out vec4 fragColor;

float star1(vec2 p) {
  return sdStar(p, 0.45, 0.2, 5);
}

vec2 move1(vec2 p) {
  return p - vec2(0.5, 0.0);
}

vec2 mirror1(vec2 p) {
  return opMirror(p, vec2(1.0, 0.0));
}

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float pixel = pixelSize(p);
  vec2 first = move1(p);
  vec2 second = mirror1(first);
  float result = star1(second);
  fragColor = vec4(vec3(fillCoverage(result, pixel)), 1.0);
}
