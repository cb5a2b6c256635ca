#version 300 es
precision highp float;
uniform vec2 resolution; // The size in pixels.
uniform float time; // The seconds so far.
uniform float period; // The seconds in a lap. @range 1 6 @default 4
out vec4 fragColor; // The pixel's colour.

void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  float lap = mod(time, period);
  float edge = lap / period; // From 0 to 1.
  float t = step(edge, uv.x);
  fragColor = vec4(vec3(t), 1.0);
}
