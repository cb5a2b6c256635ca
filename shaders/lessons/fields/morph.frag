#version 300 es
// One shape melting into another, filled, outlined and glowing.
precision highp float;
#include <sdf2d.glsl>
#include <edges.glsl>
#include "../anatomy/ink.glsl"

uniform int shapeA; // Where the morph starts. @label "Shape A" @choices Circle Box "Rounded box" Hexagon Cross Star @keys 1 2 3 4 5 6 @default 5
uniform int shapeB; // Where it ends. @label "Shape B" @choices Circle Box "Rounded box" Hexagon Cross Star @keys Shift+1 Shift+2 Shift+3 Shift+4 Shift+5 Shift+6 @default 0
uniform bool automatic; // Whether it runs by itself. @label "Automatic" @keys Space @default true
uniform float morph; // 0 at shape A and 1 at shape B. @label "Morph" @range 0 1 @keys Left Right @animate speed bounce while automatic
uniform float speed; // How far `morph` moves in a second. @label "Speed" @range 0 5 @keys Down Up @default 0.5
uniform bool glow; // Whether it glows. @label "Glow" @keys G @default true
uniform bool outline; // Whether it has an outline. @label "Outline" @keys O @default true
uniform float time; // The clock, in seconds.

out vec4 fragColor; // The pixel's red, green, blue and opacity.

// Amounts of light, not sRGB.
const vec3 NIGHT = vec3(0.004, 0.005, 0.009);
const vec3 CYAN = vec3(0.0, 0.75, 1.0);
const vec3 MAGENTA = vec3(1.0, 0.02, 0.6);

float shape(int which, vec2 point) {
  if (which == 0) return sdCircle(point, 0.6);
  if (which == 1) return sdBox(point, vec2(0.55));
  if (which == 2) return sdRoundedBox(point, vec2(0.62, 0.48), 0.2);
  if (which == 3) return sdHexagon(point, 0.56);
  if (which == 4) return sdCross(point, 0.66, 0.2);
  return sdStar(point, 0.74, 0.32, 5);
}

void main() {
  // The pixel's position.
  vec2 p = position();
  // The size of a pixel, in the same units.
  float pixel = pixelSize(p);
  // The distance to shape A.
  float a = shape(shapeA, p);
  // The distance to shape B.
  float b = shape(shapeB, p);
  // `morph`, slowed at both ends.
  float eased = smoothstep(0.0, 1.0, morph);
  // The blended field: a bound.
  float dist = mix(a, b, eased);
  // A wave that follows the contours.
  float ripple = 0.5 + 0.5 * sin(36.0 * dist + 3.0 * time);
  // 0 at the top left and 1 at the bottom right.
  float slant = smoothstep(-0.7, 0.7, p.x - p.y);
  // The colour there.
  vec3 tint = mix(CYAN, MAGENTA, slant);
  // How much of the pixel the shape covers.
  float fill = fillCoverage(dist, pixel);
  // The light that leaves the pixel.
  vec3 light = mix(NIGHT, tint * (0.4 + 0.45 * ripple), fill);
  // The glow's strength.
  float halo = glow ? exponentialGlow(dist, 0.07, pixel) : 0.0;
  light += 0.5 * halo * tint;
  // How much of the pixel the outline covers.
  float stroke = strokeCoverage(dist, 0.009, pixel);
  light = mix(light, vec3(1.0), outline ? stroke : 0.0);
  fragColor = vec4(srgbFromLinear(light), 1.0);
}
