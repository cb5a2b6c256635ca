// The picture of a field that "Distance fields" builds in its first figure, for the later ones.
#include "../anatomy/ink.glsl"

vec3 heatMap(float field) {
  vec3 side = field < 0.0 ? BLUE : ORANGE;
  vec3 shaded = side * (0.75 - 0.55 * exp(-3.0 * abs(field)));
  float toContour = abs(field - 0.1 * round(field / 0.1));
  vec3 ruled = mix(shaded, side, 0.45 * inside(toContour - 0.003));
  return mix(ruled, WHITE, inside(abs(field) - 0.007));
}
