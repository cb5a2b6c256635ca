#version 300 es
// A hexagon from one side, fold by fold.
precision highp float;
#include <sdf2d.glsl>
#include "heat.glsl"
#include "nearest.glsl"

uniform int folds; // How many mirrors are in place. @range 0 3 1 @default 0
uniform vec2 bead; // A dot, to show the copies. @handle centered @default 0.11 0.43

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const float APOTHEM = 0.6;
const vec2 RIGHT_END = vec2(0.57735027 * APOTHEM, APOTHEM);
const vec2 LEFT_END = vec2(-RIGHT_END.x, APOTHEM);
// At right angles to the mirror through the top right corner.
const vec2 SLANT = vec2(0.8660254, -0.5);

vec3 withBead(vec3 under, vec2 point) {
  return mix(under, vec3(1.0, 0.35, 0.6), inside(distance(point, bead) - 0.075));
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The pixel, after the level mirror.
  vec2 upper = p;
  if (folds >= 3) upper.y = abs(upper.y);
  // After the upright mirror too.
  vec2 right = upper;
  if (folds >= 2) right.x = abs(right.x);
  // How far behind the slanted mirror that is, if at all.
  float behind = max(dot(right, SLANT), 0.0);
  // After all three.
  vec2 folded = right;
  if (folds >= 1) folded -= 2.0 * behind * SLANT;
  // The distance to the top side.
  float dist = sdSegment(folded, LEFT_END, RIGHT_END);
  if (folds == 3 && folded.y < APOTHEM) dist = -dist;
  fragColor = vec4(withBead(heatMap(dist), folded), 1.0);
}
