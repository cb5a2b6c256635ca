#version 300 es
// The filter width of a stroke, as a picture.
precision highp float;

#pragma fragscope size 72 60

uniform float radius; // The ring's radius, in pixels. @range 16 28 @default 22
uniform bool signedDistance; // Take the derivatives before the `abs`. @label "Before abs"

out vec4 fragColor; // The pixel's red, green, blue and opacity.

const vec2 CENTER = vec2(36.1, 30.2);

void main() {
  // The pixel's centre.
  vec2 p = gl_FragCoord.xy;
  // The signed distance to a circle, in pixels.
  float circle = distance(p, CENTER) - radius;
  // The signed distance to a stroke 1 pixel wide along it.
  float stroke = abs(circle) - 0.5;
  // The field whose derivatives we take.
  float dist = signedDistance ? circle : stroke;
  // Its filter width. A true pixel is 1.
  float width = fwidth(dist);
  fragColor = vec4(vec3(width / 1.5), 1.0);
}
