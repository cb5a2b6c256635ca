#version 300 es
// Which way a surface faces, from the field around it.
precision highp float;
#include "still_life.glsl"

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // Where the camera stands.
  vec3 eye = orbitEye(camera);
  // How this pixel's ray ended.
  March ray = march(eye, pixelRay());
  fragColor = vec4(backdrop(), 1.0);
  if (ray.outcome != MARCH_HIT) return;
  // The point that it hit.
  vec3 p = eye + ray.travelled * pixelRay();
  // A small nudge, and a zero to pad it with.
  vec2 e = vec2(0.002, 0.0);
  // How much the distance grows to the right.
  float dx = scene(p + e.xyy) - scene(p - e.xyy);
  // How much it grows upwards.
  float dy = scene(p + e.yxy) - scene(p - e.yxy);
  // How much it grows towards the front.
  float dz = scene(p + e.yyx) - scene(p - e.yyx);
  // The way the surface faces.
  vec3 normal = normalize(vec3(dx, dy, dz));
  fragColor = vec4(0.5 + 0.5 * normal, 1.0);
}
