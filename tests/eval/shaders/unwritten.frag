#version 300 es
precision highp float;
out vec4 color;

struct Hit {
    float t;
    vec2 point;
};

bool meets(float d, out float t) {
    if (d > 0.0) return false;
    t = 1.0;
    return true;
}

void halfway(out Hit hit) { hit.t = 3.0; }

void relay(float d, out float t) { meets(d, t); }

void main() {  // hazard: unwritten-output
    float x = gl_FragCoord.x;
    float missed = 2.0;
    float guarded = meets(x, missed) ? missed : 5.0;  // expect: 5
    float lost = missed;                              // hazard: uninitialized-read; expect: 0
    missed = 2.0;
    float mended = missed;                            // expect: 2

    float row[2] = float[](7.0, 8.0);
    relay(x, row[int(x) - 2]);
    float kept = row[0];                              // expect: 7
    float relayed = row[1];                           // hazard: uninitialized-read
    relay(-x, row[1]);
    float found = row[1];                             // expect: 1

    Hit hit = Hit(0.0, vec2(1.0));
    halfway(hit);
    float t = hit.t;                                  // expect: 3
    vec2 point = hit.point;                           // hazard: uninitialized-read

    switch (int(x)) {
        case 0:
            float skipped = 4.0;
        default:
            t = skipped;                              // hazard: uninitialized-read
    }
    color.rgb = vec3(t);
    if (x > 4.0) color.a = 1.0;
}
