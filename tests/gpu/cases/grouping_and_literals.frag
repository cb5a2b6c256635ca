#version 300 es
precision highp float;
out vec4 color;
uniform float zero;
void main() {
  float one = 1.0 + zero;
  int lowest = int(zero) + 0x80000000;
  float grouped = 8.0 - (4.0 - one) - -(-one) + (one + one) * (one + one) / (one * 4.0);
  bool exact = floatBitsToUint(0.1 + zero) == 0x3DCCCCCDu && 16777217 - int(one) == 16777216;
  int picked = (one > 0.0 ? 1 : 2) + (lowest < 0 ? 4 : 8) << 1 & 0xFF;
  color = vec4(grouped, exact, (one += 2.0, picked), one); // expect: 5 1 10 3
}
