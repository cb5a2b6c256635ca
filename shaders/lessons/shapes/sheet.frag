#version 300 es
// A quad with a colour at each corner.
#pragma fragscope vertex "sheet.vert"
precision highp float;

in vec3 tint; // The corners' colours, blended for this pixel.
out vec4 fragColor;

void main() {
  fragColor = vec4(tint, 1.0);
}
