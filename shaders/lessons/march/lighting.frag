#version 300 es
// A sun, a sky and a soft shadow.
precision highp float;
#include <edges.glsl>
#include "still_life.glsl"
#include "closest_call.glsl"

uniform int lights;     // How much to add. @choices Sun Sky Shadow
uniform float sunAngle; // Where the sun is, in radians. @range -3.14 3.14 @default -1
uniform float softness; // The sun's apparent size, in radians. @range 0 0.4 @default 0.02

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec3 SUN = vec3(1.0, 0.82, 0.6);
const vec3 SKY = vec3(0.07, 0.11, 0.2);

void main() {
  vec3 eye = orbitEye(camera);
  vec3 heading = pixelRay();
  March ray = march(eye, heading);
  fragColor = vec4(backdrop(), 1.0);
  if (ray.outcome != MARCH_HIT) return;
  // The point that this pixel sees.
  vec3 p = eye + ray.travelled * heading;
  // The way the surface faces there.
  vec3 normal = sceneNormal(p);
  // The way to the sun.
  vec3 toSun = orbitEye(vec3(sunAngle, 0.7, 1.0));
  // How squarely the surface faces it.
  float facing = max(dot(normal, toSun), 0.0);
  // Where the shadow ray starts.
  vec3 lifted = p + 0.02 * normal;
  // The share of the sun that nothing hides.
  float lit = lights < 2 ? 1.0 : softShadow(lifted, toSun, softness);
  // The light that leaves the surface.
  vec3 light = 0.85 * SUN * facing * lit;
  if (lights >= 1) light += SKY * (0.6 + 0.4 * normal.y);
  fragColor = vec4(srgbFromLinear(light), 1.0);
}
