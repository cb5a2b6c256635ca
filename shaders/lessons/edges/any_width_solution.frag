#version 300 es
// Let a stroke thin away to nothing. Distances are in pixels.
precision highp float;

#pragma fragscope size 60 40
out vec4 fragColor;

void main() {
  vec2 p = gl_FragCoord.xy - vec2(30.0, 20.0);
  float dist = length(p) - 16.0;
  float halfWidth = 0.04 * max(p.x + 12.0, 0.0);
  float ink = clamp(0.5 - (dist - halfWidth), 0.0, 1.0);
  ink -= clamp(0.5 - (dist + halfWidth), 0.0, 1.0);
  fragColor = vec4(vec3(ink), 1.0);
}
