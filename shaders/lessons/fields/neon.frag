#version 300 es
// Draw a neon sign.
precision highp float;
#include <sdf2d.glsl>
#include <edges.glsl>

uniform vec2 resolution;
out vec4 fragColor;

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float dist = sdHexagon(p, 0.6);
  float tube = fillCoverage(dist, pixelSize(p));
  float glow = 0.0;
  vec3 light = glow * vec3(0.1, 0.7, 1.0);
  fragColor = vec4(mix(light, vec3(1.0), tube), 1.0);
}
