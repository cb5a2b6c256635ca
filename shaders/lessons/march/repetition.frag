#version 300 es
// One ball, repeated over a floor. The pole marks the origin.
precision highp float;
#include <sdf3d.glsl>
#include "studio.glsl"

uniform int wrap;     // How to fold the floor into one cell. @choices None mod Shifted Centred
uniform float period; // From one ball to the next. @range 0.8 2 @default 1.3

out vec4 fragColor; // The pixel's red, green, blue and opacity.

float scene(vec3 p) {
  // The point's place within its cell.
  vec2 cell = p.xz;
  if (wrap == 1) cell = mod(p.xz, period);
  if (wrap == 2) cell = mod(p.xz, period) - 0.5 * period;
  if (wrap == 3) cell = p.xz - period * round(p.xz / period);
  // The distance to the one ball.
  float ball = sdSphere(vec3(cell.x, p.y - 0.25, cell.y), 0.25);
  // The distance to the pole.
  float pole = sdCapsule(p, vec3(0.0), vec3(0.0, 1.0, 0.0), 0.03);
  return min(min(ball, pole), p.y);
}

// For the figure's marks: a corner, 0 or 1 each way, of the cell whose own origin is `home`.
vec3 corner(vec2 home, vec2 side) {
  vec2 place = home + period * (wrap == 1 ? side : side - 0.5);
  return vec3(place.x, 0.0, place.y);
}

void main() {
  // Where the camera stands. It stays above the balls.
  vec3 eye = orbitEye(camera);
  eye.y = max(eye.y, 0.6);
  // The way this pixel looks.
  vec3 heading = cameraRay(eye, vec3(0.0), position(), 2.4);
  // How its ray ended.
  March ray = marchWithin(eye, heading, 100, camera.z + 14.0, 0.001);
  fragColor = vec4(backdrop(), 1.0);
  if (ray.outcome != MARCH_HIT) return;
  // The point that it hit.
  vec3 seen = eye + ray.travelled * heading;
  vec3 color = seen.y < 0.002 ? vec3(0.13, 0.15, 0.19) : clay(sceneNormal(seen));
  fragColor.rgb = mix(color, backdrop(), smoothstep(2.0, 14.0, ray.travelled - camera.z));
}
