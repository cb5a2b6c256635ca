#version 300 es
// First steps: a ball, a ring and a gradient.
precision highp float;

uniform vec2 resolution;
uniform float time;
uniform float radius; // @range 0.05 0.9 @default 0.42
uniform vec3 tint;    // @color @default 1 0.55 0.3

out vec4 fragColor;

void main() {
  // From the middle, in half heights of the picture.
  vec2 pixel = gl_FragCoord.xy;
  vec2 p = (2.0 * pixel - resolution) / resolution.y;
  float dist = length(p) - radius;

  vec3 night = vec3(0.05, 0.07, 0.2);
  vec3 dusk = vec3(0.42, 0.18, 0.42);
  vec3 color = mix(dusk, night, smoothstep(-1.0, 0.9, p.y));

  // Rings travel outwards, and fade as they go.
  float rings = 0.5 + 0.5 * sin(26.0 * dist - 2.0 * time);
  float fade = exp(-3.0 * max(dist, 0.0));
  color += tint * fade * (0.25 + 0.3 * rings);

  float inside = 1.0 - smoothstep(0.0, 0.006, dist);
  color = mix(color, tint + 0.35 * (p.y + radius), inside);
  fragColor = vec4(color, 1.0);
}
