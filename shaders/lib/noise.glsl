// Randomness that is the same on every GPU, because it comes from integers and not from
// `fract(sin(x))`. Positions `p` stay within a million of the origin. Needs GLSL ES 3.00.
#ifndef FRAGSCOPE_NOISE
#define FRAGSCOPE_NOISE

// Scrambles 32 `bits`, so that changing any one changes about half of the result's.
// Result: A different number for each input.
// Degenerate: 0 stays 0.
// Formula: Chris Wellons's lowbias32.
// @example float(hashBits(uint(20.0 * p.x + 200.0)) >> 24) / 255.0
highp uint hashBits(highp uint bits) {
  highp uint once = (bits ^ (bits >> 16)) * 0x7feb352du;
  highp uint twice = (once ^ (once >> 15)) * 0x846ca68bu;
  return twice ^ (twice >> 16);
}

// A random number for each `cell` of a grid.
// Result: From 0 up to, but not including, 1.
// Degenerate: None. Cells may be negative.
// Formula: `hashBits`, of the coordinates times two large odd numbers.
// @example hashCell(ivec2(floor(8.0 * p)))
float hashCell(highp ivec2 cell) {
  highp uint bits = hashBits(uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u + 1u);
  return float(bits >> 8) / 16777216.0;
}

// Smooth hills about one unit across: a blend of the random numbers at the four nearest corners.
// Result: From 0 to 1. Its slope is at most 1.5 along either axis.
// Degenerate: None.
// Formula: Value noise, with Ken Perlin's cubic ease.
// @example valueNoise(4.0 * p)
float valueNoise(vec2 p) {
  highp ivec2 cell = ivec2(floor(p));
  vec2 blend = smoothstep(0.0, 1.0, p - floor(p));
  float below = mix(hashCell(cell), hashCell(cell + ivec2(1, 0)), blend.x);
  float above = mix(hashCell(cell + ivec2(0, 1)), hashCell(cell + ivec2(1, 1)), blend.x);
  return mix(below, above, blend.y);
}

// Fractal Brownian motion: layers of noise, each half the size and half the height of the last.
//   octaves: How many layers, up to 10. @range 0 8 1 @default 6
// Result: From 0 to 1, about a half. Each layer adds as much slope as the first.
// Degenerate: No layers give a half.
// Formula: Benoit Mandelbrot's, summed as Ken Perlin did.
// @example fbm(2.0 * p, octaves)
float fbm(vec2 p, int octaves) {
  // Doubles and turns, so that the layers' grids do not line up.
  const mat2 finer = mat2(1.6, 1.2, -1.2, 1.6);
  vec2 position = p;
  float height = 0.5;
  float sum = 0.5;
  for (int octave = 0; octave < min(octaves, 10); octave++) {
    sum += height * (valueNoise(position) - 0.5);
    position = finer * position;
    height *= 0.5;
  }
  return sum;
}

#endif
