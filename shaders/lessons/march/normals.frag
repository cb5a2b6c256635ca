#version 300 es
// Which way a surface faces, from the field around it.
precision highp float;
#include "still_life.glsl"

uniform float nudge; // How far to each side the field is asked. @range 0.002 0.4 @default 0.002

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // Where the camera stands.
  vec3 eye = orbitEye(camera);
  // The way this pixel looks.
  vec3 heading = pixelRay();
  // How its ray ended.
  March ray = march(eye, heading);
  fragColor = vec4(backdrop(), 1.0);
  if (ray.outcome != MARCH_HIT) return;
  // The point that it hit.
  vec3 p = eye + ray.travelled * heading;
  // A nudge along each axis.
  vec3 right = vec3(nudge, 0.0, 0.0);
  vec3 up = vec3(0.0, nudge, 0.0);
  vec3 front = vec3(0.0, 0.0, nudge);
  // How much the distance grows to the right.
  float dx = scene(p + right) - scene(p - right);
  // How much it grows upwards.
  float dy = scene(p + up) - scene(p - up);
  // How much it grows towards the front.
  float dz = scene(p + front) - scene(p - front);
  // The way the surface faces.
  vec3 normal = normalize(vec3(dx, dy, dz));
  fragColor = vec4(0.5 + 0.5 * normal, 1.0);
}
