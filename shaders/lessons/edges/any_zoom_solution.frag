#version 300 es
// Make the edge one pixel wide.
precision highp float;
#include <sdf2d.glsl>

#pragma fragscope size 60 40
out vec4 fragColor;

void main() {
  vec2 p = (gl_FragCoord.xy - vec2(30.0, 20.0)) * 0.002;
  float dist = sdHexagon(p, 0.0283);
  float pixel = max(length(dFdx(p)), length(dFdy(p)));
  float ink = clamp(0.5 - dist / pixel, 0.0, 1.0);
  fragColor = vec4(vec3(ink), 1.0);
}
