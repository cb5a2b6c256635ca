#version 300 es
// Make the edge one pixel wide.
precision highp float;
#include <sdf2d.glsl>

#pragma fragscope size 60 40
out vec4 fragColor;

void main() {
  vec2 p = (gl_FragCoord.xy - vec2(30.0, 20.0)) * 0.002;
  float dist = sdHexagon(p, 0.0283);
  float ink = 1.0 - smoothstep(0.0, 0.01, dist);
  fragColor = vec4(vec3(ink), 1.0);
}
