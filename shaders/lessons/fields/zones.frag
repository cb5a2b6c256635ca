#version 300 es
// A box, and the nine zones around it.
precision highp float;
#include "heat.glsl"
#include "nearest.glsl"

uniform vec2 corner; // The box's top right corner. @handle centered @default 0.6 0.35
uniform bool zones;  // Colour the zones. @default true

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// Blue inside, green beside a side and orange past a corner.
vec3 zoneColor(vec2 beyond, float field) {
  float sidesPassed = step(0.0, beyond.x) + step(0.0, beyond.y);
  vec3 tint = sidesPassed == 0.0 ? BLUE : sidesPassed == 1.0 ? vec3(0.4, 0.8, 0.55) : ORANGE;
  vec3 heat = heatMap(field);
  return mix(tint * max(heat.r, heat.b), WHITE, inside(abs(field) - 0.007));
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // Half the box's width and height.
  vec2 halfSize = abs(corner);
  // The pixel's twin in the top right quarter.
  vec2 folded = abs(p);
  // How far past the right side and the top that is.
  vec2 beyond = folded - halfSize;
  // The distance, if the pixel is outside. Otherwise 0.
  float outer = length(max(beyond, 0.0));
  // The distance, if the pixel is inside. Otherwise 0.
  float inner = min(max(beyond.x, beyond.y), 0.0);
  // The signed distance to the box.
  float dist = outer + inner;
  vec3 color = zones ? zoneColor(beyond, dist) : heatMap(dist);
  fragColor = vec4(color, 1.0);
}
