#version 300 es
// The eye, the glass and the scene of first_march.frag, as an onlooker sees them.
precision highp float;
#include <march.glsl>
#include "../anatomy/ink.glsl"

uniform vec3 camera; // The onlooker's yaw, pitch and distance. @orbit @default 1.1 0.2 7

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec3 EYE = vec3(0.0, 0.0, 3.0);
// The middle of the glass.
const vec3 GLASS = EYE - vec3(0.0, 0.0, 1.6);
// What the onlooker walks around.
const vec3 PIVOT = vec3(0.0, 0.0, 1.1);

float scene(vec3 point) {
  return min(length(point) - 1.0, point.y + 1.0);
}

// The ball and the floor, dimly lit, so that the glass stands out.
vec3 room(vec3 onlooker, vec3 gaze) {
  March sight = marchWithin(onlooker, gaze, 60, camera.z + 8.0, 0.001);
  if (sight.outcome != MARCH_HIT) return PAPER;
  vec3 seen = onlooker + sight.travelled * gaze;
  float fade = 1.0 - smoothstep(1.5, 5.0, distance(seen, PIVOT));
  if (seen.y < -0.99) return vec3(0.13, 0.15, 0.19) * fade;
  return vec3(0.4, 0.42, 0.46) + 0.25 * dot(seen, vec3(0.3, 0.8, 0.5));
}

void main() {
  // Where we stand. It stays above the floor.
  vec3 onlooker = PIVOT + orbitEye(camera);
  onlooker.y = max(onlooker.y, -0.5);
  // The way we look.
  vec3 gaze = cameraRay(onlooker, PIVOT, position(), 4.6);
  // How far along our gaze the glass's plane lies.
  float toGlass = abs(gaze.z) < 1e-4 ? -1.0 : (GLASS.z - onlooker.z) / gaze.z;
  // Where we look through that plane.
  vec2 through = (onlooker + max(toGlass, 0.0) * gaze).xy;
  // The nearest pixel of the glass.
  vec2 p = clamp(through, -1.0, 1.0);
  // The way that pixel looks.
  vec3 direction = normalize(vec3(p, -1.6));
  // How its ray ended.
  March ray = march(EYE, direction);
  // How far the ray came.
  float travelled = ray.travelled;

  vec3 color = room(onlooker, gaze);
  if (toGlass > 0.0 && p == through) {
    color = mix(color, mix(0.25 * BLUE, WHITE, min(2.0 / travelled, 1.0)), 0.7);
  }
  fragColor = vec4(color, 1.0);
}
