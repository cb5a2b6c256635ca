#version 300 es
// An operation has the highest precision of its operands. From 2048 to 4096 binary16 counts in twos.
precision mediump float;
uniform float one;             // @default 1
uniform highp float wideOne;   // @default 1
uniform float late;            // @default 3000.5
uniform vec2 pair;             // @default 2049 2051
out vec4 color;

const float kTenth = 0.1;

void main() {
    highp float read = late;                    // half: 3000
    highp vec2 ties = pair;                     // half: 2048 2052
    highp float narrow = one + 2048.0;          // half: 2048
    highp float wide = wideOne + 2048.0;        // half: 2049
    highp float mixed = one + 2048.0 * wideOne; // half: 2049
    highp float chain = one + 2048.0 + wideOne + wideOne; // half: 2050
    float stored = wideOne + 2048.0;            // half: 2048
    highp float literal = one * 2049.0;         // half: 2048
    highp float named = wideOne * kTenth;       // half: 0.0999755859375
    highp float folded = one * (131072.0 / 4.0); // half: 32768
    highp float largest = one * 65504.0 + 15.0; // half: 65504
    highp float beyond = one * 65504.0 + 16.0;  // half: inf
    highp float least = one / 4096.0 / 4096.0;  // half: 5.9604644775390625e-8
    highp float under = one / 4096.0 / 8192.0;  // half: 0
    bool compared = one * 2048.0 < 2049.0;      // half: 0
    highp float chosen = one > 0.0 ? 2049.0 : late; // half: 2048
    highp float corner = gl_FragCoord.x + 2048.0; // half: 2051.5
    int count = int(one) + 2048;
    highp float converted = float(count) * 1.0; // half: 2049
    float narrowed = float(count);              // half: 2048
    highp float far = length(vec2(300.0, 400.0) * one);   // half: inf
    highp float near = distance(vec2(30.0, 40.0) * one, vec2(0)); // half: 50
    highp vec2 lost = normalize(vec2(300.0, 400.0) * one); // half: 0 0
    highp float exact = uintBitsToFloat(0x45001000u + uint(count - 2049)); // half: 2049
    {
        precision highp float;
        float inner = wideOne + 2048.0;         // half: 2049
    }
    float outer = wideOne + 2048.0;             // half: 2048
    color = vec4(1);
}
