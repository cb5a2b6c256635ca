#version 300 es
// Comments may hold `ticks`, ${braces}, a \ and </script>.
#pragma fragscope background 0.2 0.4 0.6
precision highp float;

struct Light { vec3 color; float iTime; };
uniform Light lights[2];
uniform float weights[3];  // @default 0.25 0.5 1
uniform mat2 turn;         // @default 0.8 0.6 -0.6 0.8
uniform bool inverted;     // @default true
uniform int bands;         // @default 3
uniform vec3 iResolution;
uniform float iTime;
layout(location = 0) out vec4 shown;

float depth(in vec2 p, out float left) {
  for (left = 1.0; left > -2.0; left -= 0.5) {
    if (p.x < 0.2) discard; else if (left < 0.0) break;
  }
  return p.y;
}

void main() {
  vec2 p = gl_FragCoord.xy / iResolution.xy;
  float left;
  float level = depth(p, left) * weights[bands - 2] + lights[1].iTime;
  if (p.y > 0.8) discard;
  shown = vec4(turn * p, inverted ? level + 0.1 * iTime : 0.0, 0.75);
}
