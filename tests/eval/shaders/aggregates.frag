#version 300 es
precision highp float;
precision highp int;
out vec4 color;

struct Light {
    vec2 at;
    int kind[2];
};

const float WEIGHTS[4] = float[](1.0, 2.0, 4.0, 8.0);

void swap(inout float a, inout float b) {
    float kept = a;
    a = b;
    b = kept;
}

Light lightAt(vec2 at, out int made) {
    made = 7;
    return Light(at, int[](1, 2));
}

void main() {
    ivec2 p = ivec2(gl_FragCoord.xy);
    int made;
    Light lights[2] = Light[](lightAt(vec2(p), made), Light(vec2(9), int[](3, 4)));
    lights[p.x & 1].kind[p.y & 1] += made;   // expect: 3 5 1 2 9 9 3 11
    float weight = WEIGHTS[p.x % 4];         // expect: 8
    vec4 v = vec4(10, 20, 30, 40);
    float turned = v.wzy[p.y % 3];           // expect: 20
    float passing = (v * weight)[p.y % 4];   // expect: 160
    swap(v[p.x % 4], v.x);
    vec4 swapped = v;                        // expect: 40 20 30 10
    mat3 m = mat3(2);
    m[p.y % 3][p.x % 3] = 5.0;               // expect: 2 0 0 0 2 0 5 0 2
    float large[100];
    for (int i = 0; i < large.length(); i++) large[i] = float(i * p.x);
    float found = large[p.y + 1];            // expect: 18
    bool same = lights[0] == lightAt(vec2(3, 5), made);  // expect: 1
    color = swapped + vec4(turned + passing, m[2][0] + found, same, lights[1].kind[1]);
}
