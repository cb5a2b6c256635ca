// Constants that WGSL would refuse, or work out in 64 bits.
#define THIRD (1.0 / 3.0)
#define BIG 3.402823466e+38
#define SPLIT 1.0 + 2.0
const float kHuge = 1.0 / 0.0;
const float kWrapped = mod(-5.0, 3.0);
const int kOverflow = 2147483647 + 2;
const mat2 kBack = inverse(mat2(1, 2, 3, 4));

void mainImage(out vec4 color, in vec2 pixel) {
  float sums = fract(0.1 * 3.0 * 12345.678) + 16777216.0 + 1.0 - 16777216.0 + THIRD;
  float edges = clamp(pixel.x, 3.0, 1.0) + smoothstep(1.0, 1.0, pixel.y) + min(kHuge, 2.0) + pow(0.0, 0.0);
  int n = int(pixel.x) - 4;
  uint bits = (0xffffffffu << 4) + uint(-1) + (1u << (n & 3)) + uint(n % 3) + uint(1 << 31) - -2u;
  ivec2 wraps = ivec2(n, -n) % 5 + (ivec2(pixel) >> 1 & 3);
  color = vec4(sums + sqrt(2.0) + SPLIT * 2.0, edges + kWrapped + kBack[1][0] + min(BIG, 1.0),
               float(bits >> 8) + float(kOverflow % 7 + wraps.x * wraps.y + 7 / 2), 1.0);
  color.x += float(isinf(kHuge)) + float(isnan(sqrt(-pixel.x))) + mod(pixel.y, 0.0);
}
