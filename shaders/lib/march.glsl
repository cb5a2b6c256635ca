// Ray marching through a distance field. Define `float scene(vec3 p)`, before or after including
// this. It must never overstate the distance. Directions have length 1, and y is up. Needs GLSL ES
// 3.00.
#ifndef FRAGSCOPE_MARCH
#define FRAGSCOPE_MARCH

float scene(vec3 p);

const int MARCH_HIT = 0;
const int MARCH_ESCAPED = 1;
const int MARCH_OUT_OF_STEPS = 2;

struct March {
  int outcome;
  float travelled;
  int steps;
};

// Walks a ray from `origin` along `direction`, each step as long as the scene says is safe.
//   maxSteps: When to give up. @range 1 100 1 @default 16
//   far: The distance past which the ray has escaped. @range 1 100 @default 100
//   surface: How near counts as a hit. @range 0.001 0.2 @default 0.001
// Result: A `March`: the `outcome` (`MARCH_HIT`, `MARCH_ESCAPED` or `MARCH_OUT_OF_STEPS`), the
// distance `travelled` and the number of `steps`.
// Degenerate: A ray that starts inside hits at once.
// Formula: John C. Hart's sphere tracing.
// @example 0.5 * float(marchWithin(origin, direction, maxSteps, far, surface).outcome)
March marchWithin(vec3 origin, vec3 direction, int maxSteps, float far, float surface) {
  float travelled = 0.0;
  for (int steps = 1; steps <= maxSteps; steps++) {
    vec3 position = origin + travelled * direction;
    float dist = scene(position);
    if (dist < surface) return March(MARCH_HIT, travelled, steps);
    travelled += dist;
    if (travelled > far) return March(MARCH_ESCAPED, travelled, steps);
  }
  return March(MARCH_OUT_OF_STEPS, travelled, max(maxSteps, 0));
}

// `marchWithin` from `origin` along `direction`, with the usual limits: 100 steps, far 100 and
// surface 0.001.
// Result: A `March`.
// Degenerate: A ray that starts inside hits at once.
// Formula: John C. Hart's sphere tracing.
// @example float(march(origin, direction).steps) / 40.0
March march(vec3 origin, vec3 direction) {
  return marchWithin(origin, direction, 100, 100.0, 0.001);
}

// The way the surface faces at `p`: the direction in which the distance grows fastest.
// Result: An estimate of length 1, from four samples at the corners of a tetrahedron.
// Degenerate: Straight up where the field is flat.
// Formula: Paulo Falcão's tetrahedron, as Inigo Quilez describes it.
// @example hit ? 0.5 + 0.5 * sceneNormal(p) : vec3(0.0)
vec3 sceneNormal(vec3 p) {
  vec3 gradient = vec3(0.0);
  for (int i = 0; i < 4; i++) {
    vec3 corner = vec3(i < 2 ? 1.0 : -1.0, i % 2 == 0 ? 1.0 : -1.0, i % 3 == 0 ? 1.0 : -1.0);
    gradient += corner * scene(p + 0.002 * corner);
  }
  float steepness = length(gradient);
  return steepness > 0.0 ? gradient / steepness : vec3(0.0, 1.0, 0.0);
}

// How much light reaches `p` from the direction `toLight`. Lift `p` off its surface first. It
// looks up to 20 units away, in up to 48 steps.
//   softness: The light's apparent size, in radians. @range 0 0.5 @default 0.15
// Result: An estimate, from 0 in full shadow to 1 in full light.
// Degenerate: A softness of 0 gives a hard shadow.
// Formula: Inigo Quilez.
// @example hit ? softShadow(p + 0.02 * sceneNormal(p), vec3(0.6, 0.8, 0.0), softness) : 0.0
float softShadow(vec3 p, vec3 toLight, float softness) {
  float light = 1.0;
  float travelled = 0.02;
  for (int i = 0; i < 48 && travelled < 20.0 && light > 0.0; i++) {
    float dist = scene(p + travelled * toLight);
    // The angle by which the ray misses the nearest thing.
    float clearance = dist / travelled;
    light = min(light, clearance / max(softness, 1e-6));
    travelled += max(dist, 0.02);
  }
  return smoothstep(0.0, 1.0, light);
}

// Where a camera stands that circles the origin.
//   orbit: Yaw and pitch in radians, and distance, as an `@orbit` uniform holds them.
// Result: A position, on the positive z axis when both angles are 0.
// Degenerate: A distance of 0 gives the origin.
// Formula: Spherical coordinates.
// @example 0.5 + 0.5 * orbitEye(vec3(3.0 * screen.x, 1.5 * screen.y, 1.0))
vec3 orbitEye(vec3 orbit) {
  float level = cos(orbit.y);
  return orbit.z * vec3(level * sin(orbit.x), sin(orbit.y), level * cos(orbit.x));
}

// The ray through a pixel, for a camera at `eye` that looks at `target`.
//   screen: The pixel, from -1 at the picture's bottom to 1 at its top.
//   focal: The lens. At 1 it sees 90° from bottom to top; larger zooms in. @range 0.3 4 @default 1
// Result: A direction of length 1.
// Degenerate: With `eye` on `target` it looks along -z. Looking straight up or down, x is right.
// Formula: A pinhole camera.
// @example 0.5 + 0.5 * cameraRay(origin, vec3(0.0), screen, focal)
vec3 cameraRay(vec3 eye, vec3 target, vec2 screen, float focal) {
  vec3 forward = eye == target ? vec3(0.0, 0.0, -1.0) : normalize(target - eye);
  vec3 level = vec3(-forward.z, 0.0, forward.x);
  vec3 right = length(level) < 1e-6 ? vec3(1.0, 0.0, 0.0) : normalize(level);
  vec3 up = cross(right, forward);
  return normalize(screen.x * right + screen.y * up + max(focal, 1e-6) * forward);
}

#endif
