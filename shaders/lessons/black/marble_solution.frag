#version 300 es
precision highp float;

uniform vec2 resolution;
out vec4 fragColor;

// A ball of radius 1, shrunk to a third of its size.
float scene(vec3 position) {
  return (length(position * 3.0) - 1.0) / 3.0;
}

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  vec3 eye = vec3(0.0, 0.0, 1.5);
  vec3 ray = normalize(vec3(p, -3.0));
  vec3 color = vec3(0.0);
  float travelled = 0.0;
  for (int i = 0; i < 40; i++) {
    vec3 position = eye + travelled * ray;
    float dist = scene(position);
    if (dist < 0.001) {
      float light = 0.5 + 0.5 * dot(normalize(position), vec3(-0.48, 0.6, 0.64));
      color = light * vec3(0.5, 0.75, 1.0);
      break;
    }
    travelled += dist;
    if (travelled > 20.0) break;
  }
  fragColor = vec4(color, 1.0);
}
