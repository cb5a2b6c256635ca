#version 300 es
// Seven solids, each with a slice through its field.
precision highp float;
#include <sdf2d.glsl>
#include "studio.glsl"

uniform int solid;   // Which solid. @choices Sphere Box "Rounded box" Cylinder "Capped cylinder" Cone Torus
uniform bool sliced; // Show the field on a card. @default true
uniform float slice; // Where the card stands. @range -1.2 1.2 @default 0

out vec4 fragColor; // The pixel's red, green, blue and opacity.

float box(vec3 point, vec3 halfSize) {
  vec3 beyond = abs(point) - halfSize;
  return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

const vec3 SIZE = vec3(0.7, 0.5, 0.6);
const vec2 TIP = vec2(0.0, 0.8);
const vec2 LEFT = vec2(-0.7, -0.6);
const vec2 RIGHT = vec2(0.7, -0.6);

float scene(vec3 p) {
  if (solid == 0) return length(p) - 0.75;
  if (solid == 1) return box(p, SIZE);
  if (solid == 2) return box(p, SIZE - 0.2) - 0.2;
  // How far the point is from the upright axis, and how high.
  vec2 profile = vec2(length(p.xz), p.y);
  if (solid == 3) return profile.x - 0.45;
  if (solid == 4) return sdBox(profile, vec2(0.55, 0.65));
  if (solid == 5) return sdTriangle(profile, LEFT, RIGHT, TIP);
  return length(profile - vec2(0.7, 0.0)) - 0.28;
}

// For the figure's marks: the surface's nearest point.
vec3 nearestTo(vec3 point) {
  return point - scene(point) * sceneNormal(point);
}

// For the marks too: whether a point of the card's plane is on the card, and has one nearest point.
bool isMeasured(vec3 point) {
  return max(abs(point.x), abs(point.y)) <= 1.25 && abs(scene(nearestTo(point))) < 0.005;
}

void main() {
  fragColor = vec4(sliced ? photographSliced(slice) : photograph(), 1.0);
}
