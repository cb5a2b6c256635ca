#version 300 es
// The drawing. Red is the ink; the rest remembers the mouse, to join its places up.
precision highp float;
precision highp int;
precision highp sampler2D;
#include <sdf2d.glsl>

uniform sampler2D before; // @texture "Buffer A" nearest
uniform vec4 iMouse;
out vec4 fragColor;

void main() {
  vec2 p = gl_FragCoord.xy;
  vec4 old = texelFetch(before, ivec2(p), 0);
  bool down = iMouse.z > 0.0;
  vec2 from = old.g == 1.0 ? old.ba : iMouse.xy;
  float dab = float(down && sdSegment(p, from, iMouse.xy) < 0.9);
  fragColor = vec4(max(old.r, dab), float(down), iMouse.xy);
}
