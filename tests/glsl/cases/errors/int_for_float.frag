#version 300 es
precision highp float;
out vec4 color;
uniform int count;
float halve(float x) { return x / 2; }  // error: '/' cannot combine float with int; write 2.0 instead of 2
float one() { return 1; }               // error: write 1.0 instead of 1
void main() {
    float a = 1;                // error: the value of 'a' must be float, not int; write 1.0 instead of 1
    a = -3;                     // error: write -3.0 instead of -3
    a *= count;                 // error: convert it with float(…)
    a = pow(a, 2);              // error: argument 2 of pow(float, float) must be float, not int; write 2.0
    a = halve(4);               // error: write 4.0 instead of 4
    a = a > 0.5 ? a : 0;        // error: write 0.0 instead of 0
    vec3 v = 2 * vec3(a);       // error: write 2.0 instead of 2
    v = clamp(v, 0, 1);         // error: write 0.0 instead of 0
    v = mix(v, v, 1);           // error: write 1.0 instead of 1
    for (int i = 0; i < 4.0; i++) {}  // error: '<' cannot combine int with float
    int steps = 4.0;            // error: write 4 instead of 4.0
    uint u = 7;                 // error: write 7u instead of 7
    a = 1f;                     // error: write 1.0
}
