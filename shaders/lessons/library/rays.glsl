#version 300 es
// A preview for essays/library.md: rays into a scene of a ball on a floor.
precision highp float;
LIBRARY
#include "../anatomy/ink.glsl"

out vec4 fragColor;

float scene(vec3 p) {
  return min(length(p) - 1.0, p.y + 1.0);
}

// Solved and not marched, so that the example makes the only call to its function.
float firstHit(vec3 origin, vec3 direction) {
  float nearest = -dot(origin, direction);
  float halfChordSq = 1.0 - dot(origin, origin) + nearest * nearest;
  if (halfChordSq > 0.0) return nearest - sqrt(halfChordSq);
  return (origin.y + 1.0) / max(-direction.y, 1e-3);
}

void main() {
  vec2 screen = position();
  vec3 origin = vec3(0.0, 0.0, 4.0);
  vec3 direction = normalize(vec3(screen, -2.0));
  float range = firstHit(origin, direction);
  bool hit = range < 40.0;
  vec3 p = origin + range * direction;
  vec3 shown = vec3(EXAMPLE);
  fragColor = vec4(shown, 1.0);
}
