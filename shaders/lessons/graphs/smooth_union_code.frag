#version 300 es
precision highp float;
#include <sdf2d.glsl>
#include <ops.glsl>
#include <edges.glsl>

uniform vec2 resolution;
uniform vec3 view; // Pan and zoom. @view
uniform vec4 params0; // circle1 center, circle1 radius, smoothUnion1 k. @default -0.3 0.2 0.35 0.3
uniform vec4 params1; // box1 center, box1 halfSize. @default 0.3 -0.15 0.3 0.3
out vec4 fragColor;

float circle1(vec2 p) {
  vec2 center = params0.xy;
  float radius = params0.z;
  return sdCircle(p - center, radius);
}

float box1(vec2 p) {
  vec2 center = params1.xy;
  vec2 halfSize = params1.zw;
  return sdBox(p - center, halfSize);
}

float smoothUnion1(float a, float b) {
  float k = params0.w;
  return opSmoothUnion(a, b, k);
}

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y / view.z + view.xy;
  float pixel = pixelSize(p);
  float circle1Dist = circle1(p);
  float box1Dist = box1(p);
  float smoothUnion1Dist = smoothUnion1(circle1Dist, box1Dist);
  fragColor = vec4(vec3(fillCoverage(smoothUnion1Dist, pixel)), 1.0);
}
