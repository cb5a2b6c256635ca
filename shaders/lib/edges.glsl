// From a signed distance, `dist`, to an amount of ink between 0 and 1. `pixel` is the size of one
// pixel in the distance's units, as `pixelSize` gives it. GLSL ES 1.00 needs the extension
// GL_OES_standard_derivatives.
#ifndef FRAGSCOPE_EDGES
#define FRAGSCOPE_EDGES

// The size of one pixel in the units of the position `p`, however that is turned or zoomed. Call
// it outside any branch, and before folding `p`.
// Result: A length. Where `p` is stretched, the root mean square of the pixel's two sides.
// Degenerate: 0 where `p` does not change.
// Formula: Pythagoras, on both derivatives.
// @example 50.0 * pixelSize(p * (1.0 + dot(p, p)))
float pixelSize(vec2 p) {
  vec2 stepRight = dFdx(p);
  vec2 stepUp = dFdy(p);
  return sqrt(0.5 * (dot(stepRight, stepRight) + dot(stepUp, stepUp)));
}

// How much of the pixel the shape covers: a ramp one pixel wide, centred on the outline.
// Result: Exact for a straight edge that is level or upright, and close for any other.
// Degenerate: A pixel size of 0 gives a hard edge.
// Formula: A box filter.
float fillCoverage(float dist, float pixel) {
  return clamp(0.5 - dist / max(pixel, 1e-20), 0.0, 1.0);
}

// How much of the pixel a stroke along the outline covers. One thinner than a pixel fades.
//   halfWidth: How far the stroke reaches to each side. @range 0 0.1 @default 0.02
// Result: As close as `fillCoverage`, at any width.
// Degenerate: A half-width of 0 draws nothing.
// Formula: The fill of the outer edge, less the fill of the inner.
float strokeCoverage(float dist, float halfWidth, float pixel) {
  float outer = fillCoverage(dist - halfWidth, pixel);
  float inner = fillCoverage(dist + halfWidth, pixel);
  return max(outer - inner, 0.0);
}

// A glow that ends at a known distance, and leaves the inside dark.
//   reach: Where it ends. @range 0 1 @default 0.35
// Result: 1 at the outline and 0 from `reach` on.
// Degenerate: A reach of 0 draws nothing outside.
// Formula: A squared ramp.
float containedGlow(float dist, float reach, float pixel) {
  float nearness = clamp(1.0 - dist / max(reach, 1e-20), 0.0, 1.0);
  return nearness * nearness * (1.0 - fillCoverage(dist, pixel));
}

// A glow that never quite ends, and leaves the inside dark.
//   falloff: The distance over which it drops to 37%. @range 0 0.5 @default 0.12
// Result: 1 at the outline, and falling towards 0.
// Degenerate: A falloff of 0 draws nothing outside.
// Formula: Exponential decay.
float exponentialGlow(float dist, float falloff, float pixel) {
  float light = exp(-max(dist, 0.0) / max(falloff, 1e-20));
  return light * (1.0 - fillCoverage(dist, pixel));
}

// How much to darken a fill, as if its rim cast a shadow inwards.
//   reach: How far in it ends. @range 0 0.5 @default 0.2
// Result: 1 at the outline and beyond, and 0 deeper than `reach`.
// Degenerate: A reach of 0 darkens nothing inside.
// Formula: A squared ramp.
// @example fillCoverage(dist, pixel) * (1.0 - innerShadow(dist, reach))
float innerShadow(float dist, float reach) {
  float nearness = clamp(1.0 + dist / max(reach, 1e-20), 0.0, 1.0);
  return nearness * nearness;
}

// A blurred copy of the shape. Measure `dist` from a shifted point, and draw this first.
//   blur: Half the width of the fade. @range 0 0.4 @default 0.12
// Result: A half on the outline. It only resembles a true blur.
// Degenerate: A blur of 0 gives a hard edge.
// Formula: `smoothstep`.
float dropShadow(float dist, float blur) {
  float halfWidth = max(blur, 1e-20);
  return 1.0 - smoothstep(-halfWidth, halfWidth, dist);
}

// The amounts of light that an sRGB `color` stands for. Mix and add colours in this form.
// Result: Exact.
// Degenerate: Negative channels count as 0.
// Formula: The sRGB standard.
// @example linearFromSrgb(vec3(0.5 + 0.5 * p.y))
vec3 linearFromSrgb(vec3 color) {
  vec3 level = max(color, 0.0);
  vec3 curve = pow((level + 0.055) / 1.055, vec3(2.4));
  return mix(level / 12.92, curve, step(0.04045, level));
}

// The sRGB colour that shows an amount of `light`. Call it last.
// Result: Exact.
// Degenerate: Channels stop at 0 and 1.
// Formula: The sRGB standard.
// @example srgbFromLinear(vec3(0.5 + 0.5 * p.y))
vec3 srgbFromLinear(vec3 light) {
  vec3 level = clamp(light, 0.0, 1.0);
  vec3 curve = 1.055 * pow(level, vec3(1.0 / 2.4)) - 0.055;
  return mix(level * 12.92, curve, step(0.0031308, level));
}

#endif
