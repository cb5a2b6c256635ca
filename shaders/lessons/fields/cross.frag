#version 300 es
// A cross: half an arm and three mirrors.
precision highp float;
#include "heat.glsl"
#include "nearest.glsl"

uniform float reach;     // From the centre to the end of an arm. @range 0.4 1 @default 0.75
uniform float halfWidth; // Half an arm's thickness. @range 0 0.4 @default 0.25

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// `under`, dimmed everywhere but in the eighth of the plane that is kept.
vec3 withWedge(vec3 under) {
  vec2 here = position();
  return under * (0.5 + 0.5 * inside(max(-here.y, 0.7071 * (here.y - here.x))));
}

// For the marks: the point of the half arm's outline that is nearest to `from`, which is folded.
vec2 nearestOnArm(vec2 from) {
  vec2 side = nearestOnSegment(from, vec2(halfWidth), vec2(reach, halfWidth));
  return nearerOf(from, side, vec2(reach, min(from.y, halfWidth)));
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The pixel, folded into the bright wedge.
  vec2 folded = abs(p);
  if (folded.y > folded.x) folded = folded.yx;
  // How far past the arm's end and its side that is.
  vec2 beyond = folded - vec2(reach, halfWidth);
  // The distance, if the pixel is outside. Otherwise 0.
  float outer = length(max(beyond, 0.0));
  // The nearest point of the arm's side, which stops at the inner corner.
  vec2 onSide = vec2(max(folded.x, halfWidth), halfWidth);
  // The distance, if the pixel is inside.
  float inner = max(beyond.x, -distance(folded, onSide));
  // The signed distance to the cross.
  float dist = outer > 0.0 ? outer : inner;
  fragColor = vec4(withWedge(heatMap(dist)), 1.0);
}
