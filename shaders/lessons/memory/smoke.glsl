#version 300 es
// Blurs and fades the last frame, and adds a ring that is coloured by direction.
precision highp float;
precision highp int;
precision highp sampler2D;

uniform sampler2D last; // @texture "Buffer A" nearest
uniform vec2 resolution;
uniform int iFrame;
out vec4 fragColor;

vec3 smokeAt(vec2 p) {
  return texture(last, p / resolution).rgb;
}

void main() {
  vec2 p = gl_FragCoord.xy;
  vec3 around = smokeAt(p + vec2(1, 0)) + smokeAt(p - vec2(1, 0))
              + smokeAt(p + vec2(0, 1)) + smokeAt(p - vec2(0, 1));
  vec3 blurred = 0.2 * (smokeAt(p) + around);
  float progress = float(iFrame % 64) / 64.0;
  vec2 centre = vec2(10.0, 24.0) + progress * vec2(77.0, 17.0);
  vec2 away = p - centre;
  float dist = length(away);
  vec2 outward = away / dist;
  vec3 tint = 0.5 + 0.5 * vec3(outward, -outward.y);
  float ring = 1.0 - smoothstep(0.0, 3.0, abs(dist - 12.0));
  fragColor = vec4(0.96 * blurred + 0.25 * ring * tint, 1.0);
}
