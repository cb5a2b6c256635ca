#version 300 es
// A hexagon from one side, fold by fold.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"

uniform int folds; // How many mirrors are in place. @range 0 3 1 @default 0
uniform vec2 bead; // A dot, to show the copies. @handle centered @default 0.12 0.78

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const float APOTHEM = 0.6;
const vec2 CORNER = vec2(0.57735027 * APOTHEM, APOTHEM);
// At right angles to the mirror through the top right corner.
const vec2 SLANT = vec2(0.8660254, -0.5);

vec3 withGuides(vec3 under, vec2 folded) {
  vec3 color = under;
  if (folds >= 1) color = withMirror(color, SLANT);
  if (folds >= 2) color = withMirror(color, vec2(1.0, 0.0));
  if (folds >= 3) color = withMirror(color, vec2(0.0, 1.0));
  return mix(color, vec3(1.0, 0.35, 0.6), inside(distance(folded, bead) - 0.06));
}

void main() {
  // The pixel's position, folded as we go.
  vec2 p = position();
  if (folds >= 3) p.y = abs(p.y);
  if (folds >= 2) p.x = abs(p.x);
  if (folds >= 1) p -= 2.0 * max(dot(p, SLANT), 0.0) * SLANT;
  // The distance to the top side.
  float dist = sdSegment(p, vec2(-CORNER.x, CORNER.y), CORNER);
  if (folds >= 3 && p.y < APOTHEM) dist = -dist;
  fragColor = vec4(withGuides(heatMap(dist), p), 1.0);
}
