#version 300 es
precision highp float;
uniform vec2 resolution; // In pixels.
uniform vec3 left; // @color @default 0.1 0.2 0.9
uniform vec3 right; // @color @default 1 0.8 0.2
out vec4 fragColor; // This pixel's colour.

void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  float t = uv.x;
  // left where t is 0, right where it is 1.
  vec3 color = mix(left, right, t);
  fragColor = vec4(color, 1.0);
}
