#version 300 es
// Dims the last frame, and adds a spark that goes round once in 120 frames.
precision highp float;
precision highp int;
precision highp sampler2D;

uniform sampler2D last; // @texture "Buffer A" nearest
uniform vec2 resolution;
uniform int iFrame;
uniform float keep; // The share of its light that a pixel keeps. @range 0.5 1 0.01 @default 0.95
out vec4 fragColor;

void main() {
  vec2 p = gl_FragCoord.xy;
  float angle = radians(3.0 * float(iFrame % 120));
  vec2 spark = 0.5 * resolution + 24.0 * vec2(cos(angle), sin(angle));
  // 1 under the spark.
  float dab = step(distance(p, spark), 4.0);
  // This pixel's light a frame ago.
  float before = texelFetch(last, ivec2(p), 0).r;
  float light = max(keep * before, dab);
  fragColor = vec4(light, light * light, 0.4 * light * light, 1.0);
}
