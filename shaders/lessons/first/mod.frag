#version 300 es
precision highp float;
uniform vec2 resolution; // In pixels.
uniform float time; // In seconds.
uniform float period; // @range 1 6 @default 4
out vec4 fragColor; // This pixel's colour.

void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  float lap = mod(time, period);
  float edge = lap / period; // From 0 to 1.
  float x = uv.x;
  float t = step(edge, x);
  vec3 blue = vec3(0.1, 0.2, 0.9);
  vec3 gold = vec3(1.0, 0.8, 0.2);
  fragColor = vec4(mix(blue, gold, t), 1.0);
}
