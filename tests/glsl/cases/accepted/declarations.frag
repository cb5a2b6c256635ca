#version 300 es
precision highp float;
out vec4 color;
layout(std140) uniform;
uniform Flat { float gain; vec2 shift[2]; };
uniform Named { layout(row_major) mat2 turn; } named[2];
uniform struct { float level; } anonymous;
struct Pair { float a, b[2]; } const_, pairs[2];
const Pair kPair = Pair(1.0, float[](2.0, 3.0));
const float[] kThree = float[](1.0, 2.0, 3.0), kOne = float[](4.0);
float sized[kThree.length() + int(kPair.b[1]) + int(max(1.0, sqrt(4.0)))];
float moving = gain;  // warning: a global variable whose first value is not constant
invariant color;
float;
;  // warning: a ';' by itself

float[2] both(const in float, float x) { return float[2](x, x); }
void nothing(void) {}

void main() {
    float x = 1.0;
    {
        float x = x + 1.0;
        struct Pair { int n; };
        Pair[1] inner = Pair[](Pair(1));
    }
    if (x > 0.0) float scoped = 1.0, too;
    while (bool going = x < 3.0) x++;
    switch (uint(x)) {
        case 0u: int declared;
        default: declared = sized.length();
    }
    float length = length(shift[1] * named[1].turn);
    x = (nothing(), both(0.0, x++).length() == 2 ? anonymous.level : length);  // warning: void call
    pairs[1] = x > 0.0 ? kPair : const_;  // warning: '?:' between structs
    color = vec4(mat2(mat3(x))) + vec4(0x1F, 017, 1.e1f, .5E-1);
}
