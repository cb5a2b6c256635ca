#version 300 es
// One ray, marched across a flat scene, with the circle of every step.
precision highp float;
#include <sdf2d.glsl>
#include "../fields/heat.glsl"

uniform vec2 origin; // Where the ray starts. @handle centered @default -1.35 -0.55
uniform vec2 aim;    // A point that it heads for. @handle centered "Aim" @default 0.2 -0.02
uniform int steps;   // How many steps it may take. @range 1 30 1 @default 1

out vec4 fragColor; // The pixel's red, green, blue and opacity.

float scene(vec2 point) {
  float disc = sdCircle(point - vec2(-0.55, 0.38), 0.38);
  float box = sdBox(point - vec2(0.25, -0.62), vec2(0.35, 0.4));
  return min(min(disc, box), sdCircle(point - vec2(1.4, 0.25), 0.35));
}

void main() {
  vec2 p = position();
  vec2 direction = (aim - origin) / max(distance(aim, origin), 1e-6);
  // How far the ray has come.
  float travelled = 0.0;
  // How many steps it has taken.
  int taken = 0;
  // The distance from this pixel to the nearest circle, and to the nearest circle's centre.
  vec2 toMarks = vec2(9.0);
  while (taken < steps && travelled < 5.0) {
    vec2 here = origin + travelled * direction;
    float dist = scene(here);
    if (dist < 0.001) break;
    toMarks = min(toMarks, abs(distance(p, here) - vec2(dist, 0.0)));
    travelled += dist;
    taken++;
  }
  vec2 end = origin + travelled * direction;

  float field = scene(p);
  vec3 color = field < 0.0 ? heatMap(field) : mix(PAPER, heatMap(field), 0.22);
  color = mix(color, WHITE, inside(abs(field) - 0.007));
  color = mix(color, ORANGE, inside(toMarks.x - 0.004));
  color = mix(color, WHITE, inside(min(sdSegment(p, origin, end) - 0.004, toMarks.y - 0.014)));
  fragColor = vec4(mix(color, ORANGE, inside(distance(p, end) - 0.022)), 1.0);
}
