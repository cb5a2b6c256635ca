#version 300 es
// Still life: ray marching, with a camera to drag around.
precision highp float;
#include <sdf3d.glsl>
#include <ops.glsl>
#include <march.glsl>

uniform vec2 resolution;
uniform vec3 orbit; // @orbit @default 0.6 0.4 4.2
uniform float melt; // @range 0 1 @default 0.5

out vec4 fragColor;

float scene(vec3 p) {
  float ball = sdSphere(p - vec3(0.0, 0.3, 0.0), 0.55);
  float ring = sdTorus(p + vec3(0.0, 0.35, 0.0), 0.85, 0.2);
  return min(opSmoothUnion(ball, ring, melt), p.y + 0.55);
}

void main() {
  vec2 screen = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  vec3 eye = orbitEye(orbit);
  vec3 ray = cameraRay(eye, vec3(0.0), screen, 2.2);
  March walk = marchWithin(eye, ray, 80, 20.0, 0.002);

  vec3 sky = vec3(0.72, 0.82, 0.92);
  vec3 color = sky;
  if (walk.outcome != MARCH_ESCAPED) {
    vec3 p = eye + walk.travelled * ray;
    vec3 normal = sceneNormal(p);
    vec3 sun = normalize(vec3(-0.5, 0.8, 0.5));
    float lit = max(dot(normal, sun), 0.0) * softShadow(p + 0.02 * normal, sun, 0.15);
    vec3 paint = p.y < -0.54 ? vec3(0.8) : vec3(0.9, 0.25, 0.12);
    color = sqrt(paint * (0.85 * lit + sky * (0.2 + 0.12 * normal.y)));
    color = mix(color, sky, smoothstep(5.0, 18.0, walk.travelled));
  }
  fragColor = vec4(color, 1.0);
}
