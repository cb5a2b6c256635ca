#version 450
// The GPU has none of these built-ins, and must compute each as the CPU does.
uniform float gain = 2;
out vec4 color;
const int kBits = bitCount(7);
void main() {
  int n = int(gl_FragCoord.x) - 4;
  uint u = 0xC0000000u + n;
  ivec2 exponent;
  uvec2 over;
  float list[kBits] = {n, gain, 3 / 4};
  vec2 fraction = ldexp(frexp(vec2(n * 12, 0), exponent), exponent - 1).yx + fma(gain, n, 1).xx;
  ivec3 bits = bitfieldExtract(ivec3(n, 0x70, 0xF0), 4, 4) + bitfieldInsert(ivec3(n), ivec3(5), 1, 3);
  uvec2 words = uvec2(bitfieldReverse(u), bitfieldExtract(u, 0, 32) ^ bitfieldInsert(u, 3u, 0, 32));
  ivec4 places = ivec4(findLSB(n), findMSB(n), findMSB(u), bitCount(u) + findLSB(0 * n));
  words += uaddCarry(words, uvec2(u, 1), over);
  words += usubBorrow(over, uvec2(0, u), over);
  bvec2 flags = mix(bvec2(true), bvec2(false), bvec2(n < 0, false));
  bits.xy = mix(bits.xy, places.xy, flags);
  uvec2 bytes = uvec2(packUnorm4x8(vec4(0.2, n, 1, 0)), packSnorm4x8(vec4(n, 1, 0, -2)));
  vec4 back = round(unpackUnorm4x8(bytes.x) + unpackSnorm4x8(bytes.y));
  color = vec4(list[0] / 4, places.z, dFdxFine(gl_FragCoord.x) * gain, back.x);
}
// expect: -0.25 31 2 -1
