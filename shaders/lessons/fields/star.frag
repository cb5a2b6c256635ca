#version 300 es
// A star from one edge, by polar repetition.
precision highp float;
precision highp int;
#include <sdf2d.glsl>
#include "heat.glsl"
#include "nearest.glsl"

uniform int points;  // How many tips. @range 2 12 1 @default 5
uniform float outer; // From the centre to a tip. @range 0.1 1 @default 0.85
uniform float inner; // From the centre to a notch. @range 0.05 1 @default 0.33

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const float PI = 3.14159265;

// `under`, dimmed everywhere but in the wedge that is kept.
vec3 withWedge(vec3 under, float wedge) {
  vec2 here = position();
  float pastNotch = dot(here, vec2(cos(wedge), -sin(wedge)));
  return under * (0.5 + 0.5 * inside(max(-here.x, pastNotch)));
}

// For the marks: the tip whose bearing is nearest to `heading`.
vec2 nearestTip(float heading) {
  float apart = 2.0 * PI / float(points);
  float turn = apart * floor(heading / apart + 0.5);
  return outer * vec2(sin(turn), cos(turn));
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The angle from a tip to the next notch.
  float wedge = PI / float(points);
  // The pixel's direction from the centre, clockwise from straight up.
  float bearing = angleFromUp(p);
  // The angle between the pixel and the nearest tip.
  float angle = abs(mod(bearing + wedge, 2.0 * wedge) - wedge);
  // The pixel, folded into the bright wedge.
  vec2 folded = length(p) * vec2(sin(angle), cos(angle));
  // The one edge's outer end.
  vec2 tip = vec2(0.0, outer);
  // The one edge's inner end.
  vec2 notch = inner * vec2(sin(wedge), cos(wedge));
  // The signed distance to the star.
  float dist = sdSegment(folded, tip, notch);
  if (sideOfLine(folded, tip, notch) < 0.0) dist = -dist;
  fragColor = vec4(withWedge(heatMap(dist), wedge), 1.0);
}
