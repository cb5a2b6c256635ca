#version 300 es
precision highp float;
uniform vec2 resolution; // In pixels.
out vec4 fragColor; // This pixel's colour.

void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  // Red from x, green from y, blue from x.
  vec3 color = uv.xyx;
  // Three numbers and one more make four.
  fragColor = vec4(color.rgb, 1.0);
}
