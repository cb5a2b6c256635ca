#version 300 es
precision highp float;
out vec4 o;
float glow = 0.0;                            // lit
void brighten() {
    glow = 1.0;
}
void main() {
    float x = gl_FragCoord.x;                // lit
    float limit = 9.0;                       // lit
    float other = 8.0;
    vec2 v = vec2(0.5);                      // lit
    float unused = 0.0;
    if (x > limit) {                         // lit
        v.x = 1.0;
    }
    if (x > other) {
        v.y = 1.0;
        unused = 1.0;
    }
    if (x > 10.0) {                          // lit
        brighten();
    }
    bool no = x > 11.0;                      // lit
    no && (v.x = 2.0) > 0.0;                 // lit
    float table[2] = float[2](0.1, 0.2);     // lit
    int elsewhere = int(x) - 2;              // lit
    table[elsewhere] = other;                // lit
    o = vec4(v.x, glow, table[0], 1);        // lit
    if (x > 12.0) {
        v.x = 3.0;
    }
}
