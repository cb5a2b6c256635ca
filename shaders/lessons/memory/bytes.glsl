#version 300 es
// A bar crosses two lanes. The lower one rounds its levels, as an 8-bit picture does.
precision highp float;
precision highp int;
precision highp sampler2D;

uniform sampler2D last; // @texture "Buffer A" nearest
uniform int iFrame;
uniform float keep; // The share of its light that a pixel keeps. @range 0.8 0.99 0.01 @default 0.97
out vec4 fragColor;

void main() {
  vec2 p = gl_FragCoord.xy;
  bool lit = int(p.x) == iFrame % 360;
  // This pixel's level a frame ago, from 0 to 255.
  float before = texelFetch(last, ivec2(p), 0).r;
  float faded = lit ? 255.0 : keep * before;
  // The lower lane can store only whole numbers.
  float level = p.y < 24.0 ? floor(faded + 0.5) : faded;
  fragColor = vec4(vec3(level), 1.0);
}
