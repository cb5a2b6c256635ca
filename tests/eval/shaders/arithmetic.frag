#version 300 es
precision highp float;
precision highp int;
out vec4 color;

const float HALF = 1.0 / 2.0;  // expect: 0.5

void main() {
    vec2 p = gl_FragCoord.xy;                        // expect: 3.5 5.5
    float unused = p.x * HALF;                       // expect: 1.75
    float wrapped = mod(-0.5, 2.0);                  // expect: 1.5
    float reach = length(p - vec2(0.5, 1.5));        // expect: 5
    float curve = smoothstep(3.0, 5.0, p.x);         // expect: 0.15625
    float angle = atan(p.y - 4.5, 2.5 - p.x);        // expect: 2.3561945
    float cube = pow(p.x - 1.5, 3.0);                // expect: 8
    ivec2 cell = ivec2(p) * 7 / ivec2(2, -3);        // expect: 10 -11
    uint bits = (uint(cell.x) << 28) >> 30 ^ 5u;     // expect: 7
    int wraps = cell.x * 0x70000000;                 // expect: 1610612736
    bool isLarge = uint(cell.y) > 10u;               // expect: 1
    mat2x3 m = mat2x3(1, 2, 3, 4, 5, 6);
    vec3 column = m * p;                             // expect: 25.5 34.5 43.5
    vec2 row = vec3(p, 1) * m;                       // expect: 17.5 47.5
    mat2 undone = inverse(mat2(p, 1, 2));            // expect: 1.3333333 -3.6666667 -0.6666667 2.3333333
    float whole;
    float part = modf(-p.x, whole);                  // expect: -0.5
    p.yx += vec2(whole, 1);                          // expect: 4.5 2.5
    int n = cell.x++ + --cell.y;                     // expect: -2
    color = vec4(reach + curve + angle, cube + float(bits), column.x + row.y, undone[1].x + float(n));
}
