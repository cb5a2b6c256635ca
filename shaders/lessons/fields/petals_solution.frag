#version 300 es
// Draw eight petals with one call to sdCapsule.
precision highp float;
#include <sdf2d.glsl>
#include <edges.glsl>

uniform vec2 resolution;
out vec4 fragColor;

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  vec2 folded = p;
  folded = abs(folded);
  if (folded.y > folded.x) folded = folded.yx;
  vec2 tip = vec2(0.72, 0.3);
  float dist = sdCapsule(folded, 0.5 * tip, tip, 0.11);
  float ink = fillCoverage(dist, pixelSize(p));
  fragColor = vec4(1.0, 0.45, 0.7, ink);
}
