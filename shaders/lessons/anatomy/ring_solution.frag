#version 300 es
// Draw a ring.
precision highp float;

uniform vec2 resolution;
out vec4 fragColor;

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  float distA = length(p);
  float sigDist = abs(distA - 0.6);
  float edgeDist = 0.1;
  float opacity = 1.0 - smoothstep(edgeDist - 0.02, edgeDist, sigDist);
  fragColor = vec4(0.55, 0.8, 1.0, opacity);
}
