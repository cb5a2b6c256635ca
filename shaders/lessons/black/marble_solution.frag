#version 300 es
precision highp float;

uniform vec2 resolution;
out vec4 fragColor;

const vec3 SUN = vec3(-0.48, 0.6, 0.64);

// A ball of radius 1, shrunk to half its size.
float scene(vec3 position) {
  return (length(position * 2.0) - 1.0) / 2.0;
}

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  vec3 eye = vec3(0.0, 0.0, 0.95);
  vec3 ray = normalize(vec3(p, -1.2));
  vec3 color = vec3(0.0);
  float travelled = 0.0;
  for (int i = 0; i < 24; i++) {
    vec3 position = eye + travelled * ray;
    float dist = scene(position);
    if (abs(dist) < 0.001) {
      float light = 0.5 + dot(position, SUN);
      color = light * vec3(0.5, 0.75, 1.0);
      break;
    }
    travelled += dist;
  }
  fragColor = vec4(color, 1.0);
}
