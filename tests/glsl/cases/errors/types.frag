#version 300 es
precision highp float;
out vec4 color;
uniform float level;
uniform float preset = 1.0;  // error: write '// @default …'
const float kLevel = level;  // error: not known before the shader runs; remove 'const'
void bump(inout float x) { x += 1.0; }
void main() {
    vec2 p = gl_FragCoord;           // error: pick components, as in '.xy'
    vec3 v = 0.5;                    // error: convert it with vec3(…)
    color = v;                       // error: add components, as in vec4(…, 1.0)
    color = vec4(v);                 // error: vec4 needs 4 components, and this gives it 3
    color = vec4(v, 1.0, 1.0);       // error: vec4 is full before this float
    float a = p.z;                   // error: vec2 has no 'z', only xy
    p = v.xg;                        // error: mixes sets
    p.xx = p;                        // error: one component twice
    a = a % 2.0;                     // error: for floats, write mod(x, y)
    a = a ^ 2.0;                     // error: write pow(x, y)
    a = p.length();                  // error: write length(…)
    a = v[3];                        // error: out of range: vec3 takes 0 to 2
    a = v[a];                        // error: an index must be int, not float
    a = mix(a, a);                   // error: 'mix' takes 3 arguments (float, float, float), not 2
    v = max(0.0, v);                 // error: argument 1 of max(vec3, vec3) must be vec3
    a *= v;                          // error: '*=' gives a vec3, which a float cannot hold
    level = kLevel + 1.0;
    level = 2.0;                     // error: 'level' is a uniform and cannot be changed
    bump(1.0);                       // error: only a variable or a part of one can be changed
    if (a = 1.0) {}                  // error: to compare, write '=='
    if (a) {}                        // error: compare it, as in 'x != 0.0'
    if (0.0 < a < 1.0) {}            // error: write 'a < x && x < b'
    if (p < p) {}                    // error: lessThan
    int n = 3;
    float list[n];                   // error: an array's size must be a constant
}
