// A camera, a lamp and a backdrop for the solids of "Ray marching". Define `scene` to use them.
#include <march.glsl>
#include "../fields/heat.glsl"

uniform vec3 camera; // The camera's yaw, pitch and distance. @orbit @default 0.6 0.4 4

const vec3 CLAY = vec3(0.95, 0.88, 0.8);
const vec3 TO_LAMP = vec3(0.2, 0.7, 0.686);

vec3 pixelRay() {
  return cameraRay(orbitEye(camera), vec3(0.0), position(), 2.4);
}

vec3 backdrop() {
  return PAPER + vec3(0.02, 0.03, 0.05) * (1.0 + position().y);
}

// Clay, lit by the lamp and faintly by a blue sky.
vec3 clay(vec3 normal) {
  float lamp = max(dot(normal, TO_LAMP), 0.0);
  float sky = 0.55 + 0.45 * normal.y;
  return sqrt(CLAY * (0.75 * lamp * lamp * CLAY + vec3(0.08, 0.12, 0.2) * sky));
}

// The colour at the end of this pixel's ray. Far things fade into the backdrop.
vec3 shade(March ray) {
  if (ray.outcome != MARCH_HIT) return backdrop();
  vec3 normal = sceneNormal(orbitEye(camera) + ray.travelled * pixelRay());
  return mix(clay(normal), backdrop(), smoothstep(2.0, 14.0, ray.travelled - camera.z));
}

vec3 photograph() {
  vec3 heading = pixelRay();
  return shade(marchWithin(orbitEye(camera), heading, 100, camera.z + 14.0, 0.001));
}

// The scene, made see-through, with its field painted on a card that stands at z = `depth`.
vec3 photographSliced(float depth) {
  vec3 eye = orbitEye(camera);
  vec3 heading = pixelRay();
  March ray = march(eye, heading);
  vec3 solid = shade(ray);
  if (abs(heading.z) < 1e-4) return solid;
  float toCard = (depth - eye.z) / heading.z;
  vec3 onCard = eye + toCard * heading;
  if (toCard < 0.0 || max(abs(onCard.x), abs(onCard.y)) > 1.25) return solid;
  bool solidInFront = ray.outcome == MARCH_HIT && ray.travelled < toCard;
  return mix(solid, heatMap(scene(onCard)), solidInFront ? 0.3 : 0.75);
}
