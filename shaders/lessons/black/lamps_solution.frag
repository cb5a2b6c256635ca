#version 300 es
precision highp float;

uniform vec2 resolution;
out vec4 fragColor;

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float light = 0.0;
  for (int i = 1; i <= 12; i++) {
    float share = float(i) / 12.0;
    vec2 lamp = 0.6 * vec2(sin(6.2832 * share), cos(6.2832 * share));
    float glow = (1.0 - share) * exp(-9.0 * distance(p, lamp));
    light += 2.0 * glow;
  }
  fragColor = vec4(light * vec3(1.0, 0.7, 0.35), 1.0);
}
