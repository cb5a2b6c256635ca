#version 300 es
precision highp float;
out vec4 fragColor; // This pixel's colour.

void main() {
  float r = 1.0; // Red
  float g = 0.5; // Green
  float b = 0.0; // Blue
  fragColor = vec4(r, g, b, 1.0);
}
