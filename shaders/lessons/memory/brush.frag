#version 300 es
// A brush with no memory: it is only ever where the mouse is.
#pragma fragscope size 96 64
precision highp float;

uniform vec4 iMouse;
out vec4 fragColor;

void main() {
  vec2 p = gl_FragCoord.xy;
  // 1 under the brush.
  float dab = float(distance(p, iMouse.xy) < 3.5);
  fragColor = vec4(vec3(dab), 1.0);
}
