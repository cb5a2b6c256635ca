#version 300 es
// Draw a luggage tag.
precision highp float;
#include <sdf2d.glsl>
#include <edges.glsl>

uniform vec2 resolution;
out vec4 fragColor;

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float dist = sdBox(p, vec2(1.0, 0.5));
  float ink = fillCoverage(dist, pixelSize(p));
  fragColor = vec4(1.0, 0.66, 0.26, ink);
}
