#version 300 es
// One ray, marched across a flat scene, with a faint circle left behind by every step.
precision highp float;
#include <sdf2d.glsl>
#include "../fields/heat.glsl"

uniform vec2 origin; // Where the ray starts. @handle centered @default -1.35 -0.55
uniform vec2 aim;    // A point that it heads for. @handle centered "Aim" @default 0.2 0.06
uniform int steps;   // How many steps it may take. @range 0 30 1 @default 0

out vec4 fragColor; // The pixel's red, green, blue and opacity.

float scene(vec2 point) {
  float disc = sdCircle(point - vec2(-0.55, 0.38), 0.38);
  float box = sdBox(point - vec2(0.25, -0.62), vec2(0.35, 0.4));
  return min(min(disc, box), sdCircle(point - vec2(1.4, 0.25), 0.35));
}

void main() {
  vec2 p = position();
  // The way the ray goes.
  vec2 direction = (aim - origin) / max(distance(aim, origin), 1e-6);
  // How far it has come.
  float travelled = 0.0;
  // How many steps it has taken.
  int taken = 0;
  // Where it has got to.
  vec2 here = origin;
  // The distance from there to the nearest surface.
  float dist = scene(here);
  // The distance from this pixel to the nearest circle or dot that was left behind.
  float toTrail = 9.0;
  while (taken < steps && dist >= 0.001 && travelled < 5.0) {
    float away = distance(p, here);
    toTrail = min(toTrail, min(abs(away - dist) - 0.004, away - 0.016));
    travelled += dist;
    here = origin + travelled * direction;
    dist = scene(here);
    taken++;
  }

  float field = scene(p);
  vec3 color = field < 0.0 ? heatMap(field) : mix(PAPER, heatMap(field), 0.22);
  color = mix(color, WHITE, inside(abs(field) - 0.007));
  fragColor = vec4(mix(color, ORANGE, 0.6 * inside(toTrail)), 1.0);
}
