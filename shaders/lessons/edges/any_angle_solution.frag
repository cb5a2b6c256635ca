#version 300 es
// Keep the edge smooth when the shape turns.
precision highp float;
#include <sdf2d.glsl>
#include <ops.glsl>

#pragma fragscope size 60 40
out vec4 fragColor;

void main() {
  vec2 uv = opRotate(gl_FragCoord.xy - vec2(30.0, 20.0), 1.45) / 20.0;
  float dist = sdCross(uv, 0.8, 0.25);
  float pixel = max(length(dFdx(uv)), length(dFdy(uv)));
  float ink = clamp(0.5 - dist / pixel, 0.0, 1.0);
  fragColor = vec4(vec3(ink), 1.0);
}
