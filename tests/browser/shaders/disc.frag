#version 300 es
precision highp float;
uniform vec2 resolution;
uniform float radius; // The disc's radius. @range 0.1 0.9 @default 0.5
uniform vec3 tint;    // @color @default 0 0.4 1
uniform vec2 center;  // @handle view "C" @default 0 0
uniform vec3 view;    // @view
out vec4 fragColor;

void main() {
  vec2 pixel = floor(gl_FragCoord.xy);
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y / view.z + view.xy;
  float dist = distance(p, center) - radius;
  vec3 color = vec3(1.0, 0.8, 0.2);
  if (dist < 0.0) {
    float depth = -dist;
    color = tint;
  }
  float tiny = dist * 1e-9;
  int ring = int(length(p) * 2.0);
  fragColor = vec4(color, 1.0);
}
