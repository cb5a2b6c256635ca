#version 300 es
precision highp float;
#include <sdf2d.glsl>
#include <ops.glsl>
#include <edges.glsl>

uniform vec2 resolution;
uniform vec3 view; // Pan and zoom. @view
uniform vec4 params0; // polarRepeat1 count, roundedBox1 center, roundedBox1 radius. @default 10 0 0.56 0.03
uniform vec4 params1; // roundedBox1 halfSize, circle1 center. @default 0.08 0.14 0 0
uniform vec4 params2; // circle1 radius, smoothUnion1 k, hexagon1 center. @default 0.52 0.06 0 0
uniform vec4 params3; // hexagon1 apothem, glow1 falloff. @default 0.2 0.06 0 0
uniform vec4 params4; // fill1 color. @default 0.3 0.56 0.9 1
uniform vec4 params5; // glow1 color. @default 1 0.55 0.2 1
out vec4 fragColor;

vec2 polarRepeat1(vec2 p) {
  int count = int(params0.x);
  return opPolarRepeat(p, count);
}

float roundedBox1(vec2 p) {
  vec2 center = params0.yz;
  vec2 halfSize = params1.xy;
  float radius = params0.w;
  return sdRoundedBox(p - center, halfSize, radius);
}

float circle1(vec2 p) {
  vec2 center = params1.zw;
  float radius = params2.x;
  return sdCircle(p - center, radius);
}

float smoothUnion1(float a, float b) {
  float k = params2.y;
  return opSmoothUnion(a, b, k);
}

float hexagon1(vec2 p) {
  vec2 center = params2.zw;
  float apothem = params3.x;
  return sdHexagon(p - center, apothem);
}

float subtract1(float a, float b) {
  return opSubtract(a, b);
}

vec4 fill1(float a, float pixel) {
  vec4 color = params4;
  return vec4(color.rgb, color.a * fillCoverage(a, pixel));
}

vec4 glow1(float a, float pixel) {
  vec4 color = params5;
  float falloff = params3.y;
  return vec4(color.rgb, color.a * exponentialGlow(a, falloff, pixel));
}

vec4 layer1(vec4 a, vec4 b) {
  return vec4(mix(b.rgb, a.rgb, a.a / max(mix(b.a, 1.0, a.a), 1e-6)), mix(b.a, 1.0, a.a));
}

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y / view.z + view.xy;
  float pixel = pixelSize(p);
  vec2 polarRepeat1Pos = polarRepeat1(p);
  float roundedBox1Dist = roundedBox1(polarRepeat1Pos);
  float polarRepeat1Dist = roundedBox1Dist;
  float circle1Dist = circle1(p);
  float smoothUnion1Dist = smoothUnion1(polarRepeat1Dist, circle1Dist);
  float hexagon1Dist = hexagon1(p);
  float subtract1Dist = subtract1(smoothUnion1Dist, hexagon1Dist);
  vec4 fill1Color = fill1(subtract1Dist, pixel);
  vec4 glow1Color = glow1(subtract1Dist, pixel);
  vec4 layer1Color = layer1(fill1Color, glow1Color);
  fragColor = layer1Color;
}
