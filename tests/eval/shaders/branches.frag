#version 300 es
precision highp float;
precision highp int;
out vec4 color;

int calls = 0;

bool counted(bool value) {
    calls++;
    return value;
}

void main() {
    ivec2 p = ivec2(gl_FragCoord.xy);
    int n = 0;
    switch (p.x % 6) {
        case 0:
            int skipped;
            n = 100;  // runs: 0
            break;
        default:
            n += 1;   // expect: 1
        case 4:
            n += 10;  // expect: 11
            if (p.y > 8) break;
        case 5:
            n *= 2;   // expect: 22
    }
    bool both = counted(p.x > 5) && counted(true);     // expect: 0
    bool either = counted(p.y == 5) || counted(true);  // expect: 1
    int picked = p.x < p.y ? calls : calls++;          // expect: 2
    float cheap = p.x > 2 && p.y < 9 ? 1.5 : 2.5;      // expect: 1.5
    if (p.y > 14) {
        if (p.x > 9) discard;
        n = -1;
    } else if (p.y > 12) {
        color = vec4(cheap);
        return;
    }
    color = vec4(n, both != either, picked + calls, cheap);
}
