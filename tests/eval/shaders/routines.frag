#version 300 es
precision highp float;
precision highp int;
out vec4 color;

float total = 0.0;

// Too large to inline at each of its calls.
vec2 heavy(float x, inout int count) {
    mat4 m = mat4(x);
#define TEN(step) step step step step step step step step step step
    TEN(TEN(m * m;))
    count++;
    total += x;
    if (x > 12.0) discard;
    if (x > 4.0) return vec2(x, total);
    return vec2(-x, total);
}

void main() {
    vec2 p = gl_FragCoord.xy;
    int count = 0;
    total = 1.0;
    vec2 sum = heavy(p.x, count) + heavy(p.y, count);  // expect: 2 14.5
    float between = total;
    for (int i = 0; i < 2; i++) sum += heavy(1.0, count) * total;
    vec3 state = vec3(between, total, count);          // expect: 10 12 4
    color = vec4(sum, state.x + state.y, state.z);
}
