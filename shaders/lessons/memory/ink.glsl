#version 300 es
// Keeps the ink of the last frame, and adds a dab under the mouse.
precision highp float;
precision highp int;
precision highp sampler2D;

uniform sampler2D last; // @texture "Buffer A" nearest
uniform vec4 iMouse;
uniform bool remember; // Whether to read the last frame. @default true
out vec4 fragColor;

void main() {
  vec2 p = gl_FragCoord.xy;
  // What this pixel held a frame ago.
  float before = texelFetch(last, ivec2(p), 0).r;
  // 1 under the brush, while the button is down.
  float dab = float(iMouse.z > 0.0 && distance(p, iMouse.xy) < 3.5);
  // What it will hold from now on.
  float ink = remember ? max(before, dab) : dab;
  fragColor = vec4(vec3(ink), 1.0);
}
