#version 300 es
precision highp float;
out vec4 o;
float early(float x) {
    if (x > 9.0) {                           // lit
        return 0.0;
    }
    return 1.0;                              // lit
}
void main() {
    float x = gl_FragCoord.x;                // lit
    float sum = 0.0;                         // lit
    for (int i = 0; i < 4; i++) {            // lit
        if (x > 1.0) {                       // lit
            break;
        }
        sum += 1.0;
    }
    float idle = 0.0;
    for (int j = 0; j < 4; j++) {
        if (j == 2) continue;
        idle += early(x);
    }
    float picked = 0.0;
    switch (int(x)) {                        // lit
        case 2:
            picked = 1.0;
            break;
        case 3:
            picked = 2.0;                    // lit
            break;
    }
    o = vec4(sum, early(x), picked, 1);      // lit
    if (x > 20.0) {                          // lit
        discard;
    }
}
