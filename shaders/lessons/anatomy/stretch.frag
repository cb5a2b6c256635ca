#version 300 es
// A disc on a stretched quad, measured in three ways.
#pragma fragscope vertex "quad.vert"
precision highp float;

in vec2 textureCoord;             // The pixel in Texture Space.
in vec2 scaledTextureCoord;       // The pixel in Scaled Texture Space.
flat in float widthToHeightRatio; // The quad's width over its height.

uniform int method; // How to measure. @choices "Texture Space" "Divide in the shader" "Scaled Texture Space"

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec3 QUAD = vec3(0.17, 0.19, 0.25);
const vec3 BLUE = vec3(0.4, 0.68, 1.0);

void main() {
  // The arrow from the quad's centre to the pixel.
  vec2 offset = textureCoord - 0.5;
  if (method == 1) {
    offset /= vec2(1.0 / widthToHeightRatio, 1.0);
  } else if (method == 2) {
    offset = scaledTextureCoord - vec2(widthToHeightRatio, 1) / 2.0;
  }
  // 1 within 0.4 of the centre.
  float opacity = 1.0 - smoothstep(0.393, 0.4, length(offset));
  fragColor = vec4(mix(QUAD, BLUE, opacity), 1.0);
}
