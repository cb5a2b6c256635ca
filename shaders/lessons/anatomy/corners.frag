#version 300 es
// Shows the colour that each pixel is handed, and the seam between the quad's two triangles.
#pragma fragscope vertex "corners.vert"
precision highp float;

in vec4 vertexColor;  // The corners' colours, blended for this pixel.
in vec2 textureCoord; // The corners' texture coordinates, blended the same way.

out vec4 fragColor;

void main() {
  float seam = 1.0 - smoothstep(0.001, 0.006, abs(textureCoord.x + textureCoord.y - 1.0));
  fragColor = vec4(vertexColor.rgb * (1.0 - 0.5 * seam), 1.0);
}
