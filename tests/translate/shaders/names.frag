#version 300 es
/* Names that WGSL reserves or needs, /* and a comment that it would nest. */
// #pragma fragscope size 3 3
precision highp float;
uniform float target; // @default 0.5
uniform float frame;
uniform sampler2D texture_2d; // @texture checker linear clamp
in vec2 uv;
out vec4 select;

float f32(float self, float array) { return self * array; }
vec4 read(sampler2D from, vec2 at) { return texture(from, at) + texelFetch(from, ivec2(1, 2), 0); }
float early(float x) { return min(x, 0.5) + uv.y + gl_FragCoord.y; }
float edge(float x) { return step(0.125, x); }
#define step 0.25
float floor1 = early(target);

void main() {
  struct Light { float loop; };
  Light light = Light(f32(target, 3.0));
  float uv = uv.x + frame, _ = edge(step);
  select = read(texture_2d, vec2(uv, early(0.0) / 9.0)) + light.loop + floor1 * _;
  if (uv > 0.8) { vec4 select = vec4(9); return; }
  select.a = uv < 0.3 ? 1.0 : fwidth(uv);
}
