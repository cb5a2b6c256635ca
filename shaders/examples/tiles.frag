// Truchet tiles: in the style of The Book of Shaders, GLSL ES 1.00.
#ifdef GL_ES
precision highp float;
#endif

uniform vec2 u_resolution;
uniform float u_time;
uniform float rows; // @range 2 24 1 @default 7

// The same small whole numbers on every GPU, unlike a sine hash.
float coin(vec2 cell) {
  vec2 k = mod(cell, 61.0);
  float mixed = mod(k.x * k.x * 7.0 + k.y * 13.0, 61.0);
  return step(30.5, mod(mixed * mixed + k.y * k.y * 5.0 + k.x, 61.0));
}

void main() {
  vec2 grid = gl_FragCoord.xy / u_resolution.y * rows;
  vec2 p = fract(grid);
  if (coin(floor(grid)) > 0.5) p.x = 1.0 - p.x;

  float dist = abs(min(length(p), length(p - 1.0)) - 0.5);
  float width = 0.14 + 0.07 * sin(0.6 * (grid.x + grid.y) - u_time);
  float pixel = rows / u_resolution.y;
  float band = 1.0 - smoothstep(width - pixel, width + pixel, dist);

  vec3 ink = mix(vec3(0.98, 0.78, 0.3), vec3(0.95, 0.4, 0.45), grid.y / rows);
  gl_FragColor = vec4(mix(vec3(0.06, 0.2, 0.24), ink, band), 1.0);
}
