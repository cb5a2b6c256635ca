#version 300 es
precision highp float;

uniform vec2 resolution;
out vec4 fragColor;

const vec3 PEACH = vec3(1.0, 0.7, 0.5);
const vec3 BLUE = vec3(0.3, 0.5, 0.9);
const vec3 SUN = vec3(-0.48, 0.6, 0.64);

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  vec3 sky = mix(PEACH, BLUE, 0.5 + 0.5 * p.y);
  vec2 onBall = p / 0.6;
  float height = sqrt(1.0 - dot(onBall, onBall));
  float light = 0.55 + 0.45 * dot(vec3(onBall, height), SUN);
  vec3 ball = light * vec3(0.4, 0.9, 0.7);
  float cover = 1.0 - smoothstep(0.98, 1.0, length(onBall));
  fragColor = vec4(mix(sky, ball, cover), 1.0);
}
