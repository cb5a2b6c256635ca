#version 300 es
precision highp float;
precision highp int;
out vec4 color;

int firstFactor(int n) {
    for (int k = 2; k < n; k++) {
        if (n % k == 0) return k;
    }
    return n;
}

void main() {
    ivec2 p = ivec2(gl_FragCoord.xy);
    int sum = 0;
    int last = -1;
    for (int i = 0; i < 20; i++) {
        int square = i * i;      // runs: 7; expect: 36
        if (i == p.x) continue;
        if (i > p.y) break;
        sum += square;           // runs: 5; expect: 46
        last = square + sum;
    }
    int halvings = 0;
    do {
        halvings++;              // expect: 6
    } while ((sum /= 2) > 0);
    int a = p.x, b = p.y;
    while (bool goesOn = b != 0) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    int divisor = a;                            // expect: 1
    int factor = firstFactor(p.x * p.y + 20);   // expect: 5
    color = vec4(last, halvings, divisor, factor);
}
