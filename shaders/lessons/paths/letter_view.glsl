// A letter's texture that fills the picture, with pan and zoom.
#include "letter.glsl"

uniform vec3 view; // The centre and the zoom. @view

const vec3 INK = vec3(0.2, 0.45, 0.8);

// The pixel's place on the texture, in texels from its bottom left corner.
vec2 placeOnTexture() {
  return 0.5 * SIZE * (position() / view.z + view.xy + 1.0);
}

// 1 where `dist`, in texels, is negative, with a ramp one pixel wide at any zoom.
float insideLetter(float dist) {
  return inside(dist * view.z * 2.0 / SIZE);
}
