#version 300 es
precision highp float;

uniform vec2 resolution;
out vec4 fragColor;

const vec3 ORANGE = vec3(1.0, 0.6, 0.3);
const vec3 VIOLET = vec3(0.35, 0.4, 0.8);

float disc(vec2 p, float radius) {
  return length(p) - radius;
}

float box(vec2 p, vec2 halfSize) {
  vec2 beyond = abs(p) - halfSize;
  return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float house = box(p - vec2(-0.6, -0.45), vec2(0.25, 0.2));
  float chimney = box(p - vec2(-0.7, -0.2), vec2(0.04, 0.1));
  float tower = box(p - vec2(0.05, -0.2), vec2(0.12, 0.45));
  float dome = disc(p - vec2(0.05, 0.25), 0.17);
  float trunk = box(p - vec2(0.7, -0.45), vec2(0.03, 0.2));
  float crown = disc(p - vec2(0.7, -0.15), 0.22);
  float ground = -0.6 - p.y;
  float buildings = min(min(house, chimney), min(tower, dome));
  float nature = min(min(trunk, crown), ground);
  float clear = smoothstep(0.0, 0.01, min(buildings, nature));
  vec3 sky = mix(ORANGE, VIOLET, 0.5 + 0.5 * p.y);
  fragColor = vec4(sky * clear, 1.0);
}
