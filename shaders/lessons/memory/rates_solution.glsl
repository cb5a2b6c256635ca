#version 300 es
// Three lanes, which stand for screens that draw 60, 30 and 15 frames a second.
precision highp float;
precision highp int;
precision highp sampler2D;

uniform sampler2D last; // @texture "Buffer A" nearest
uniform int iFrame;
out vec4 fragColor;

// 1 under a spark that runs along each lane, a pixel a frame.
float spark(vec2 p) {
  vec2 centre = vec2(iFrame % 160, 8.0);
  return step(distance(vec2(p.x, mod(p.y, 16.0)), centre), 5.0);
}

void main() {
  vec2 p = gl_FragCoord.xy;
  vec4 before = texelFetch(last, ivec2(p), 0);
  int stride = p.y > 32.0 ? 1 : p.y > 16.0 ? 2 : 4;
  // The time between this screen's frames.
  float seconds = float(stride) / 60.0;
  float keep = pow(0.9, 60.0 * seconds);
  float light = max(keep * before.r, spark(p));
  vec4 color = vec4(light * vec3(1.0, 0.7, 0.3), 1.0);
  // A slower screen sits some frames out.
  fragColor = iFrame % stride == 0 ? color : before;
}
