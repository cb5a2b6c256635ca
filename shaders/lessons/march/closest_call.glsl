// For the marks on lighting.frag, which does not itself call this.

// The step of `softShadow`'s ray that decides its result: where the ray misses by the smallest
// angle, or where it first lands inside something.
vec3 closestCall(vec3 start, vec3 toLight) {
  vec3 closest = start;
  float smallest = 1e9;
  float travelled = 0.02;
  for (int i = 0; i < 48 && travelled < 20.0 && smallest > 0.0; i++) {
    vec3 here = start + travelled * toLight;
    float dist = scene(here);
    if (dist / travelled < smallest) {
      smallest = dist / travelled;
      closest = here;
    }
    travelled += max(dist, 0.02);
  }
  return closest;
}

// The nearest point of any surface.
vec3 nearestSurface(vec3 point) {
  return point - scene(point) * sceneNormal(point);
}
