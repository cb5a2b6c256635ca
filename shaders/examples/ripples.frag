#version 300 es
// Ripples: an image under water. Drop a picture of your own on it.
precision highp float;

uniform vec2 resolution;
uniform float time;
uniform sampler2D photo; // @texture checker
uniform vec2 drop;       // @handle centered "A" @default 0.1 0.1
uniform float depth;     // How far the waves bend the view. @range 0 0.15 @default 0.05

out vec4 fragColor;

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  vec2 away = p - drop;
  float reach = length(away);
  float slope = cos(22.0 * reach - 3.0 * time) * exp(-1.6 * reach);
  vec2 bend = slope * away / (reach + 0.05);

  vec2 uv = 0.5 + 0.5 * (p + depth * bend);
  vec3 color = texture(photo, uv).rgb;
  color = mix(color, vec3(0.05, 0.5, 0.65), 0.4);
  float glint = max(dot(bend, vec2(-0.6, 0.8)), 0.0);
  fragColor = vec4(color + 0.6 * glint * glint, 1.0);
}
