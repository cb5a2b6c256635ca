// The plot above the dashed line: the wave, the level at which it is cut, and the part above
// that level filled in. `height` is the pixel's y in Scaled Texture Space, `slope` is the wave's
// change per unit along the line, and `pixel` is one pixel in the same units.
vec4 plotWave(float wave, float slope, float height, float pixel, vec3 fillColor) {
  const float BASE = 1.5;
  const float SCALE = 1.5;
  float level = (height - BASE) / SCALE;
  float toCurve = abs(level - wave) * SCALE / length(vec2(1.0, slope * SCALE));
  float curve = 1.0 - smoothstep(0.03 - 0.5 * pixel, 0.03 + 0.5 * pixel, toCurve);
  float cut = 1.0 - smoothstep(0.3 * pixel, 1.3 * pixel, abs(level - 0.5) * SCALE);
  float fill = step(0.5, level) * step(level, wave);
  float ink = max(curve, 0.5 * cut);
  float alpha = max(ink, 0.45 * fill);
  return vec4(mix(fillColor, vec3(0.92), ink / max(alpha, 1e-4)), alpha);
}
