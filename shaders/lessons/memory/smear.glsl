#version 300 es
// Reads each cell a little off its centre.
precision highp float;
precision highp int;
precision highp sampler2D;
#include "glider.glsl"

uniform sampler2D last; // @texture "Buffer A" linear
uniform vec2 resolution;
uniform int iFrame;
uniform float slip; // How far the read is from the centre, in cells. @range 0 0.5 0.125 @default 0.5
out vec4 fragColor;

void main() {
  vec2 p = gl_FragCoord.xy;
  // Where to read, as a share of the picture.
  vec2 uv = (p - vec2(slip, 0.0)) / resolution;
  float before = texture(last, uv).r;
  float alive = iFrame == 0 ? glider(ivec2(p) - ivec2(4, 3)) : before;
  fragColor = vec4(vec3(alive), 1.0);
}
