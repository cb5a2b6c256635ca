#version 300 es
// Julia set: a loop to step through, with pan and zoom.
precision highp float;

uniform vec2 resolution;
uniform vec3 view; // @view
uniform vec2 seed; // The number that each step adds. @handle view "c" @default -0.78 0.16

out vec4 fragColor;

void main() {
  vec2 p = (2.0 * gl_FragCoord.xy - resolution) / resolution.y;
  vec2 z = 1.25 * (view.xy + p / view.z);
  float steps = 0.0;
  for (; steps < 120.0 && dot(z, z) < 256.0; steps++) {
    z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + seed;
  }

  // Taking off how far it overshot turns the bands into a gradient.
  float level = steps + 3.0 - log2(log2(max(dot(z, z), 256.0)));
  float glow = sqrt(max(level, 0.0) / 120.0);
  vec3 color = glow * (0.75 + 0.55 * cos(6.0 * glow + vec3(2.4, 3.1, 4.2)));
  fragColor = vec4(color, 1.0);
}
