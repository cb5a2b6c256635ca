#version 450 core
// By F. Desk. It takes most of the liberties that desktop GLSL allows.

struct Band { float from, to; float length; };
uniform Band band; // @default 0.2 0.7 0.5
uniform vec3 tint = vec3(1, 0.5f, 0);
uniform vec2 u_resolution;
layout(location = 0) out vec4 color;

const float weights[] = { 1, 2, 4 };

float round(float x) { return floor(x * 4) / 4; } // Not the built-in.

void main() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
    const float lift = -(-uv.y) * band.length;
    float sum = 0;
    for (int i = 0, j = 2; i < 3; i++, j--) sum += weights[i] * (j - (i - 1)) / 16;
    switch (int(uv.x * 3)) {
        case 0: sum = 1 - sum; break;
        default: sum = fma(sum, 0.5, lift);
    }
    if (uv.x < band.from) sum *= 0.5;
    else if (uv.x > band.to) sum = (sum > 0.4 ? sum : 1) - (uv.x - uv.y);
    else sum += bitCount(uint(gl_FragCoord.y)) * 0.1;
    color = vec4(tint * round(uv.y) + sum.xxx * 0.5, 1);
}
