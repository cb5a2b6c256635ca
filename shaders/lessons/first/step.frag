#version 300 es
precision highp float;
uniform vec2 resolution; // In pixels.
uniform float edge; // @range 0 1 @default 0.4
out vec4 fragColor; // This pixel's colour.

void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  float t = step(edge, uv.x);
  vec3 blue = vec3(0.1, 0.2, 0.9);
  vec3 gold = vec3(1.0, 0.8, 0.2);
  fragColor = vec4(mix(blue, gold, t), 1.0);
}
