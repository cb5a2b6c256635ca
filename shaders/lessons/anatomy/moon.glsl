// The shape that bitmap.frag and field.frag both show, and their zoom towards its upper tip.
#include "ink.glsl"

uniform float zoom; // The magnification. @range 1 16 @default 5

vec2 zoomedPosition() {
  const vec2 TIP = vec2(0.2, 0.66);
  return TIP + (position() - TIP / zoom) / zoom;
}

float moonDistance(vec2 p) {
  return max(length(p) - 0.75, 0.62 - distance(p, vec2(0.38, 0.12)));
}
