#version 300 es
// A letter from three distances in each texel, and their median.
precision highp float;
#include "letter_view.glsl"

uniform highp sampler2D image; // The stored distances. @texture three_channels.png nearest clamp
uniform int stage;       // How far to go. @choices Texels Votes Letter

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// Each channel is lit where its distance says "inside".
vec3 votesOf(vec3 three) {
  return vec3(insideLetter(three.r), insideLetter(three.g), insideLetter(three.b));
}

void main() {
  // The pixel's place on the texture, in texels.
  vec2 place = placeOnTexture();
  // Three distances, in texels: negative inside.
  vec3 three = (0.5 - blendAt(image, place)) * SPREAD;
  // The middle one.
  float dist = median(three);
  // The stage that is shown.
  vec3 shown = INK * insideLetter(dist);
  if (stage == 0) shown = texelAt(image, place);
  if (stage == 1) shown = votesOf(three);
  fragColor = vec4(shown, 1.0);
}
