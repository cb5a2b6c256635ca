// What the figures of "Paths and letters" draw with.
#include <paths.glsl>
#include "../anatomy/ink.glsl"

// Dark enough for a diagram to be read on top of it.
const vec3 SLATE = vec3(0.15, 0.25, 0.39);

// `ink` where `dist` is negative, on black paper.
vec4 paint(vec3 ink, float dist) {
  return vec4(mix(PAPER, ink, inside(dist)), 1.0);
}

// An arrow of length 1 that points as `arrow` does. If that has no length, any will do.
vec2 unit(vec2 arrow) {
  return length(arrow) > 1e-6 ? normalize(arrow) : vec2(1.0, 0.0);
}

// An arrow, turned a quarter turn to the left.
vec2 leftOf(vec2 arrow) {
  return vec2(-arrow.y, arrow.x);
}
