#version 300 es
precision highp float;
uniform vec2 resolution; // In pixels.
out vec4 fragColor; // This pixel's colour.

void main() {
  // In pixels, from the bottom left.
  vec2 pixel = gl_FragCoord.xy;
  // From 0 to 1, across and up.
  vec2 uv = pixel / resolution;
  float r = uv.x;
  float g = 0.0;
  fragColor = vec4(r, g, 0.4, 1.0);
}
