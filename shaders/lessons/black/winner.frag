#version 300 es
// Three discs joined by `min`. Nothing is wrong with this one.
precision highp float;

uniform vec2 resolution;
out vec4 fragColor;

const vec2 LEFT = vec2(-1.25, -0.25);
const vec2 TOP = vec2(-0.1, 0.55);
const vec2 RIGHT = vec2(1.2, -0.2);
const float RADIUS = 0.35;

// The point on a disc's outline that is nearest to `p`.
vec2 rim(vec2 p, vec2 center) {
  return center + RADIUS * normalize(p - center);
}

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float left = distance(p, LEFT) - RADIUS;
  float top = distance(p, TOP) - RADIUS;
  float right = distance(p, RIGHT) - RADIUS;
  float nearest = min(left, min(top, right));
  float ink = 1.0 - smoothstep(0.0, 0.01, nearest);
  fragColor = vec4(ink * vec3(0.3, 0.45, 0.7), 1.0);
}
