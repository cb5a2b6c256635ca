#version 300 es
// One pixel's position in four spaces, and the grid of one of them.
#pragma fragscope vertex "quad.vert"
precision highp float;

in vec2 textureCoord;
in vec2 scaledTextureCoord;
flat in float widthToHeightRatio;

uniform vec2 resolution;
uniform int grid; // Whose grid to draw. @choices Screen Point Texture "Scaled Texture" @default 2

out vec4 fragColor;

// Red grows with x and green with y, under a line at every multiple of `spacing`.
vec3 graphPaper(vec2 p, float spacing, vec2 share) {
  vec2 perPixel = sqrt(dFdx(p) * dFdx(p) + dFdy(p) * dFdy(p));
  vec2 toLine = abs(fract(p / spacing + 0.5) - 0.5) * spacing;
  vec2 lines = clamp(0.5 + resolution.y / 700.0 - toLine / max(perPixel, 1e-6), 0.0, 1.0);
  float line = max(lines.x, lines.y);
  return mix(vec3(0.14 + vec2(0.55, 0.42) * share, 0.46), vec3(1.0), 0.7 * line);
}

void main() {
  // Pixels, from the picture's bottom left.
  vec2 screenSpace = gl_FragCoord.xy;
  // -1 to 1 across the picture.
  vec2 pointSpace = 2.0 * screenSpace / resolution - 1.0;
  // 0 to 1 across the quad.
  vec2 textureSpace = textureCoord;
  // 0 to width/height along the quad, and 0 to 1 up it.
  vec2 scaledTextureSpace = scaledTextureCoord;

  vec2 spaces[4] = vec2[](screenSpace, pointSpace, textureSpace, scaledTextureSpace);
  vec2 share = grid < 2 ? screenSpace / resolution : textureSpace;
  fragColor = vec4(graphPaper(spaces[grid], grid == 0 ? 50.0 : 0.25, share), 1.0);
}
