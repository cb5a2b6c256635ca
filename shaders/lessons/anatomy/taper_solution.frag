#version 300 es
// Make the line swell from A to B.
precision highp float;

uniform vec2 resolution;
out vec4 fragColor;

const vec2 A = vec2(-0.8, -0.4);
const vec2 B = vec2(0.7, 0.3);

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float t = clamp(dot(p - A, B - A) / dot(B - A, B - A), 0.0, 1.0);
  vec2 projection = mix(A, B, t);
  float sigDist = distance(p, projection);
  float edgeDist = mix(0.05, 0.3, t);
  float opacity = 1.0 - smoothstep(edgeDist - 0.02, edgeDist, sigDist);
  fragColor = vec4(0.55, 0.8, 1.0, opacity);
}
