#version 300 es
// A point's distance to a square's outline, drawn as the largest circle that does not cross it.
precision highp float;
#include "ink.glsl"

uniform vec2 point; // The point that measures. @handle centered "P" @default 0.95 0.3

out vec4 fragColor;

const float HALF_SIZE = 0.5;

vec2 nearestOnOutline(vec2 p) {
  vec2 folded = min(abs(p), HALF_SIZE);
  folded = folded.x > folded.y ? vec2(HALF_SIZE, folded.y) : vec2(folded.x, HALF_SIZE);
  return folded * (2.0 * step(0.0, p) - 1.0);
}

void main() {
  vec2 p = position();
  // The point's distance to the outline: negative inside.
  float dist = squareDistance(point, HALF_SIZE);
  vec2 nearest = nearestOnOutline(point);
  vec3 tint = dist < 0.0 ? BLUE : ORANGE;
  float toCircle = distance(p, point) - abs(dist);

  vec3 color = mix(PAPER, tint, 0.14 * inside(toCircle));
  color = mix(color, WHITE, inside(abs(squareDistance(p, HALF_SIZE)) - 0.012));
  color = mix(color, tint, 0.7 * inside(abs(toCircle) - 0.004));
  color = mix(color, tint, inside(segmentDistance(p, point, nearest) - 0.007));
  color = mix(color, tint, inside(distance(p, nearest) - 0.028));
  fragColor = vec4(color, 1.0);
}
