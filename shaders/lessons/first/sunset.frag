#version 300 es
precision highp float;
uniform vec2 resolution; // In pixels.
uniform float time; // In seconds.
out vec4 fragColor; // This pixel's colour.

void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  vec2 p = uv - 0.5;
  // Undo the stretch, to keep the sun round.
  p.x *= resolution.x / resolution.y;
  float d = length(p);
  float disc = 1.0 - smoothstep(0.3, 0.305, d);

  float ramp = fract(uv.y * 14.0 + time);
  // The gaps are wider lower down.
  float gap = 0.8 - 1.3 * uv.y;
  float bands = step(gap, ramp);

  vec3 pink = vec3(1.0, 0.3, 0.45);
  vec3 navy = vec3(0.1, 0.05, 0.35);
  vec3 gold = vec3(1.0, 0.8, 0.2);
  vec3 sky = mix(pink, navy, uv.y);
  vec3 color = mix(sky, gold, disc * bands);
  fragColor = vec4(color, 1.0);
}
