#version 300 es
// Six octaves of hills, with a rock blended in.
precision highp float;
#include <sdf3d.glsl>
#include <ops.glsl>
#include <noise.glsl>
#include "studio.glsl"

uniform int octaves;  // How many layers of noise. @range 1 6 1 @default 6
uniform float stride; // The share of the height that a ray dares to step. @range 0.3 4 @default 0.6
uniform float k;      // How far the rock blends into the ground. @range 0 0.8 @default 0.3
uniform int maxSteps; // When a ray gives up. @range 10 100 1 @default 100
uniform bool honest;  // Paint the rays that gave up pink.

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec3 HAZE = vec3(0.72, 0.8, 0.9);
const float FAR = 14.0;

float rockDistance(vec3 point) {
  return sdRoundedBox(vec3(opRotate(point.xy, 0.25), point.z), vec3(0.25, 0.7, 0.3), 0.12);
}

float scene(vec3 p) {
  // No hill is this high, so the noise can wait.
  if (p.y > 1.0) return p.y - 0.8;
  // The ground's height beneath the point.
  float ground = 2.4 * fbm(0.45 * p.xz + 7.3, octaves) - 1.6;
  // The height above it, scaled to a safe step.
  float land = stride * (p.y - ground);
  // The distance to the rock.
  float rock = rockDistance(p);
  return opSmoothUnion(land, rock, k);
}

vec3 landscape(vec3 point, float range) {
  vec3 normal = sceneNormal(point);
  vec3 soil = mix(vec3(0.42, 0.33, 0.25), vec3(0.26, 0.38, 0.14), smoothstep(0.7, 0.9, normal.y));
  vec3 paint = mix(vec3(0.55, 0.52, 0.5), soil, smoothstep(0.0, 0.12, rockDistance(point)));
  float sun = max(dot(normal, vec3(-0.64, 0.48, 0.6)), 0.0);
  vec3 light = sun * vec3(1.5, 1.25, 0.95) + (0.5 + 0.5 * normal.y) * vec3(0.12, 0.17, 0.28);
  return mix(sqrt(paint * light), HAZE, smoothstep(0.15 * FAR, FAR, range));
}

void main() {
  // Where the camera stands. It stays above the hills.
  vec3 eye = orbitEye(camera);
  eye.y = max(eye.y, 0.9);
  // The way this pixel looks.
  vec3 direction = cameraRay(eye, vec3(0.0), position(), 1.8);
  // How its ray ended.
  March ray = marchWithin(eye, direction, maxSteps, FAR, 0.001);
  // How many steps it took.
  int steps = ray.steps;
  // How many times the pixel asks the scene. A normal takes four samples.
  int calls = steps + (ray.outcome == MARCH_ESCAPED ? 0 : 4);
  vec3 color = HAZE - max(direction.y, 0.0) * vec3(1.2, 0.8, 0.2);
  if (ray.outcome != MARCH_ESCAPED) {
    color = landscape(eye + ray.travelled * direction, ray.travelled);
  }
  if (honest && ray.outcome == MARCH_OUT_OF_STEPS) color = vec3(1.0, 0.2, 0.6);
  fragColor = vec4(color, 1.0);
}
