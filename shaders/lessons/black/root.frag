#version 300 es
// A NaN on purpose: the left half takes the root of a negative number.
precision highp float;

uniform vec2 resolution;
uniform float weight; // How much the root counts for. @range 0 0.6 @default 0.5
out vec4 fragColor;

void main() {
  float x = 2.0 * gl_FragCoord.x / resolution.x - 1.0;
  float root = sqrt(x);
  float grey = 0.4 + weight * root;
  fragColor = vec4(vec3(grey), 1.0);
}
