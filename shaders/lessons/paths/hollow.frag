#version 300 es
// Draw the outline of the letter, with sharp corners.
precision highp float;
#include "letter_view.glsl"

uniform highp sampler2D image; // @texture three_channels.png nearest clamp
out vec4 fragColor;

void main() {
  vec2 place = placeOnTexture();
  vec3 three = (0.5 - blendAt(image, place)) * SPREAD;
  float dist = three.r;
  fragColor = vec4(BLUE * insideLetter(dist), 1.0);
}
