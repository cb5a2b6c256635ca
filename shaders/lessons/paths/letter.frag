#version 300 es
// A letter from a texture of distances.
precision highp float;
#include "letter_view.glsl"

uniform highp sampler2D image; // The stored distances. @texture one_channel.png nearest clamp
uniform int stage;       // How far to go. @choices Texels Blended Letter

out vec4 fragColor; // The pixel's red, green, blue and opacity.

void main() {
  // The pixel's place on the texture, in texels.
  vec2 place = placeOnTexture();
  // The texel that it lies in.
  float texel = texelAt(image, place).r;
  // A blend of the four around it.
  float grey = blendAt(image, place).r;
  // The distance to the outline, in texels: negative inside.
  float dist = (0.5 - grey) * SPREAD;
  // The stage that is shown.
  vec3 shown = INK * insideLetter(dist);
  if (stage == 0) shown = vec3(texel);
  if (stage == 1) shown = vec3(grey);
  fragColor = vec4(shown, 1.0);
}
